// Times the store on one 50 MB session and on 2,000 small ones. Run `pnpm build` first.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createAssistantMessage, createUserMessage, textContent } from '@dshkit/core/llm'
import Sessions from '@dshkit/core/session'
import Persistence from '@dshkit/sessions/persistence'
import * as query from '@dshkit/sessions/query'
import { Context } from 'cordis'

const source = fileURLToPath(new URL('../../core/src', import.meta.url))
const files = readdirSync(source).filter((name) => name.endsWith('.ts'))
const corpus = files.map((name) => readFileSync(join(source, name), 'utf8')).join('')
let offset = 0
const text = (length) => {
  offset = (offset + length) % (corpus.length - length)
  return corpus.slice(offset, offset + length)
}

function addTurn(session, turn, chunks) {
  const step = { turn, step: 1 }
  session.append('turn/start', { turn })
  session.append('step/start', step)
  session.append('user/message', createUserMessage({ content: textContent(text(400)), source: { kind: 'user' } }))
  const deltas = Array.from({ length: chunks }, () => text(4))
  const sourceEventSeqs = deltas.map(
    (text) => session.append('assistant/chunk', { ...step, chunk: { type: 'text-delta', index: 0, text } }).seq,
  )
  const message = createAssistantMessage({ content: textContent(deltas.join('')), source: {} })
  session.append('assistant/message', { ...step, message }, { sourceEventSeqs })
  session.append('step/end', step)
  session.append('turn/end', { turn, reason: { kind: 'completed' } })
}

async function start(root) {
  const ctx = new Context()
  await ctx.plugin(Sessions)
  await ctx.plugin(Persistence, { root })
  await ctx.plugin(query, {})
  return ctx
}

async function store(ctx, id, turns, chunks) {
  const session = ctx.sessions.prepare(id, { meta: { cwd: `/work/${id.at(-1)}` } })
  const leave = ctx.sessions.enter(session)
  for (let turn = 1; turn <= turns; turn++) addTurn(session, turn, chunks)
  await leave()
}

async function time(label, task, times = 1) {
  const [began, cpu] = [performance.now(), process.cpuUsage()]
  for (let k = 1; k <= times; k++) await task(k)
  const { user, system } = process.cpuUsage(cpu)
  const each = (ms) => (ms / times).toFixed(times > 1 ? 2 : 0)
  console.log(`${label}: ${each(performance.now() - began)} ms, ${each((user + system) / 1000)} ms CPU`)
}

const root = mkdtempSync(join(tmpdir(), 'dshkit-bench-'))
try {
  const [large, many] = [join(root, 'large'), join(root, 'many')]
  let ctx = await start(large)
  await store(ctx, 'large', 1000, 2400)
  ctx = await start(large)
  let session
  await time('open for resuming', async () => {
    const { meta, records } = await ctx.sessionPersistence.open('large')
    session = ctx.sessions.prepare('large', { meta, seed: records })
  })
  const leave = ctx.sessions.enter(session)
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`
  const stored = statSync(ctx.sessionPersistence.locate(session.header).path).size
  console.log(
    `  ${session.seq} events, ${megabytes((await ctx.sessionPersistence.export('large', 'jsonl')).length)}, ${megabytes(stored)} on disk`,
  )
  await time('log one more turn, with fsync', (k) => addTurn(session, 1000 + k, 20) ?? ctx.sessions.flush(session), 200)
  await leave()

  ctx = await start(many)
  for (let k = 0; k < 2000; k++) await store(ctx, `session-${k}`, 10, 250)
  await time('list 2,000, never listed before', () => ctx.sessionPersistence.summaries())
  ctx = await start(many)
  await time('list 2,000 after a restart', () => ctx.sessionPersistence.summaries())
  await time('list 2,000 again', () => ctx.sessionPersistence.summaries())
  await time('search 2,000 (28 MB of text), no match', () => ctx.sessionQuery.search({ query: '找不到 nothing' }))
  await time('search 2,000, first 20 matches', () => ctx.sessionQuery.search({ query: 'export' }))
} finally {
  rmSync(root, { recursive: true, force: true })
}
