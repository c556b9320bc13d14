import { callTool, setUpDsh } from '@dshkit/testkit'
import { expect, test } from 'vitest'
import { byTask, said, task } from './support.js'

const last = (request) => said(request).at(-1)

test('a foreground subagent answers through the shipped rows', async () => {
  const { headless } = await setUpDsh({
    script: byTask({ lead: [callTool('subagent', task('count', { run_in_background: false })), last], count: ['three'] }),
  })

  expect(await headless('lead')).toMatchObject({ code: 0, stdout: 'three\n', stderr: '' })
})
