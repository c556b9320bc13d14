import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { call, say } from './endpoint.js'
import { inBrowser, visit } from './page.js'
import { oursOnly, serve, timed, withNewHome } from './serve.js'
import { median } from './workloads.js'

/** Makes an input on the first run, for all runs. */
function prepared(make) {
  let made
  return (product) => (made ??= make(withNewHome(product)))
}

const words = (seed, count) => Array.from({ length: count }, (_, n) => `${((seed * 7919 + n * n) % 46_656).toString(36)} `)

const LONG_TURNS = 1000

/** A log of 50 MB before compression. The context window is so wide that none of it is compacted. */
const longSession = prepared((product) => {
  writeFileSync(
    join(product.home, 'settings.yaml'),
    'llm-deepseek:\n  models: [{ id: deepseek-v4-flash, contextWindow: 100000000 }]\n',
  )
  const replies = Array.from({ length: LONG_TURNS }, (_, n) => [
    call(n, 'read', { file_path: `file${n % 400}.txt` }),
    say(words(n, 3600)),
  ])
  return serve(product, replies.flat(), async ({ api, requested }) => {
    const { id } = await api('sessions.create')
    for (let turn = 1; turn <= LONG_TURNS; turn++)
      await api('turns.send', { id, text: `prompt ${turn}` }).then(() => requested(2 * turn))
    await setTimeout(1000)
    return { product, id }
  })
})

const SESSIONS = 2000

const manySessions = prepared((product) => {
  const replies = Array.from({ length: SESSIONS }, (_, n) => say([words(n, 2000).join('')]))
  return serve(product, replies, async ({ api, requested }) => {
    for (let n = 0; n < SESSIONS; n++) await api('turns.send', { ...(await api('sessions.create')), text: `prompt ${n}.` })
    await requested(SESSIONS)
    await setTimeout(1000)
    return product
  })
})

const largeRepository = prepared(async (product) => {
  const cwd = join(product.userHome, 'repository')
  for (let folder = 0; folder < 5000; folder++) {
    const path = join(cwd, `package${folder % 100}`, `module${folder}`)
    mkdirSync(path, { recursive: true })
    for (let n = 0; n < 20; n++)
      writeFileSync(join(path, `file${folder}-${n}.ts`), `export const a = ${folder * 20 + n}\n`.repeat(150))
  }
  // Files that have only just been written are read again at each look.
  await setTimeout(2100)
  return { ...product, cwd }
})

/** Large inputs, through the HTTP API and the page. Each run is on a server that has just started. */
export const largeWorkloads = {
  long: oursOnly(async (given) => {
    const { product, id } = await longSession(given)
    return serve(product, [], async ({ api, at, requested }) => {
      const { ms } = await inBrowser((context) => visit(context, at(`/s/${id}`), '.entry'))
      let branch
      const fork = await timed(async () => {
        branch = await api('sessions.branch', { id })
      })
      await api('sessions.delete', branch)
      return {
        'A 50 MB session: opening it in the page (ms)': ms,
        'A 50 MB session: branching (ms)': fork,
        'A 50 MB session: resuming, to the request (ms)': await timed(() =>
          Promise.all([api('turns.send', { id, text: 'go on' }), requested(1)]),
        ),
      }
    })
  }),
  many: oursOnly(async (given) =>
    serve(await manySessions(given), [], async ({ api, link }) => ({
      '2,000 sessions: to the list in the page (ms)': (await inBrowser((context) => visit(context, link.href, '.when'))).ms,
      '2,000 sessions: the first search (ms)': await timed(() => api('sessions.search', { query: 'absent' })),
      '2,000 sessions: the next search (ms)': await timed(() => api('sessions.search', { query: 'missing' })),
    })),
  ),
  repository: oursOnly(async (given) => {
    const product = await largeRepository(given)
    const commands = Array.from({ length: 6 }, (_, n) =>
      call(n, 'bash', { command: `echo ${n} >> notes.txt`, description: 'Note' }),
    )
    return serve(product, commands, async ({ api, requests, requested }) => {
      const mention = (query) => timed(() => api('files.mention', { cwd: product.cwd, query }))
      const [firstKey, nextKey] = [await mention('f'), await mention('fi')]
      const { id } = await api('sessions.create')
      await api('turns.send', { id, text: 'go' })
      await requested(commands.length + 1)
      const { files } = await api('changes.list', { id, set: 'all' })
      if (files.length !== 1) throw new Error('the change was not recorded')
      const [first, ...later] = requests.slice(1).map(({ receivedAt }, n) => receivedAt - requests[n].repliedAt)
      return {
        '100,000 files: `@`, the first key (ms)': firstKey,
        '100,000 files: `@`, the next key (ms)': nextKey,
        '100,000 files: the first recorded command (ms)': first,
        '100,000 files: a later one (ms)': median(later),
      }
    })
  }),
  presets: oursOnly(async (product) => {
    const figures = {}
    for (const preset of ['standard', 'code', 'minimal', 'cordis']) {
      figures[`First session of the preset \`${preset}\`, to the request (ms)`] = await serve(product, [], ({ api, requested }) =>
        timed(async () =>
          Promise.all([api('turns.send', { ...(await api('sessions.create', { preset })), text: 'go' }), requested(1)]),
        ),
      )
    }
    return figures
  }),
}
