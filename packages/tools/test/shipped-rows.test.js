import { callTool, setUpDsh } from '@dshkit/testkit'
import { expect, test } from 'vitest'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

test('a long result is saved where the sandboxed file tools find it', async () => {
  const saved = ({ raw }) => /Full formatted result stored at: (\S+)\. /.exec(raw)[1].replaceAll('\\\\', '\\')
  const { headless, model } = await setUpDsh({
    files: { 'wide.txt': Array.from({ length: 200 }, (_, k) => `row${k}:${'x'.repeat(400)}\n`).join('') },
    script: (request, step) =>
      step === 0
        ? callTool('grep', { pattern: 'row' })
        : step === 1
          ? callTool('grep', { pattern: 'row100:', path: saved(request) })
          : 'ok',
  })
  await headless('search')
  const [cut, found] = model.toolResults()

  expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(50_000)
  expect(cut).not.toContain('row100:')
  expect(found).toContain('Line 101: row100:')
})

test('the third identical call still runs, and brings a reminder', async () => {
  const call = callTool('todo_write', { todos: [{ content: 'read', status: 'pending' }] })
  const { headless, model } = await setUpDsh({ script: [call, call, call] })
  await headless('plan')

  expect(model.toolResults()).toEqual(Array(3).fill('Updated todo list: 1 pending, 0 in progress, 0 completed.'))
  expect(model.requests.map(({ raw }) => raw.includes('3 times in a row'))).toEqual([false, false, false, true])
})

test('an image that was read is sent again after a resume, and is a note to a text-only model', async () => {
  const { headless, model } = await setUpDsh({
    files: { 'a.png': Buffer.from(PNG, 'base64') },
    script: [callTool('read_image', { file_path: 'a.png' })],
  })
  await headless('--model', 'deepseek-flash', 'look')
  await headless('--continue', 'look again')
  await headless('--continue', '--model', 'deepseek-v4-pro', 'and now')

  expect(model.requests.map(({ raw }) => raw.includes(PNG))).toEqual([false, true, true, false])
  expect(model.requests.at(-1).raw).toContain('a.png is not shown')
})

test('every tool answers arguments that are not an object with an error, and the turn goes on', async () => {
  const { headless, model } = await setUpDsh({
    script: ({ body }, step) =>
      step ? 'ok' : { calls: body.tools.map((tool) => ({ name: tool.function.name, args: '{"cut' })) },
  })

  expect(await headless('try')).toMatchObject({ code: 0, stdout: 'ok\n' })
  expect(model.toolResults()).toEqual(Array(25).fill('Error: invalid arguments: "arguments" must be an object'))
})
