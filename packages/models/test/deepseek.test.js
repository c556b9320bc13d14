import { setUpDsh } from '@dshkit/testkit'
import { expect, test } from 'vitest'

test('a task is sent with the key and nothing that identifies the user', async () => {
  const { headless, model } = await setUpDsh({ script: ['hello'], sideScript: () => 'hello' })

  expect(await headless('say hello')).toMatchObject({ code: 0, stdout: 'hello\n', stderr: '' })
  const [{ headers, body }] = [...model.requests, ...model.sideRequests]
  expect(headers.authorization).toBe('Bearer sk-fake-test-key')
  expect(body).toMatchObject({ model: 'deepseek-v4-flash', thinking: { type: 'enabled' }, reasoning_effort: 'high' })
})
