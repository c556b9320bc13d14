// Usage: node packages/dsh-web-app/bench/page.js [--peer <its lib/bin.js>] [--node <binary>] [--runs <n>] [load|typing|changes]…
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { chromium } from 'playwright-core'
import { call, say, startEndpoint } from '../../../bench/endpoint.js'
import { median } from '../../../bench/workloads.js'
import { findProgram } from '../../testkit/dist/needs.js'
import { QUIET } from '../test/chromium-flags.js'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peer: { type: 'string' },
    node: { type: 'string', default: process.execPath },
    runs: { type: 'string', default: '5' },
  },
})
const OURS = join(import.meta.dirname, '../../../apps/cli/bin/dsh.js')
const scratch = mkdtempSync(join(tmpdir(), 'dshkit-bench-'))
const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: QUIET })

/** Runs `task` against a server, which has a home and a working folder of its own under `name`. */
async function withServer(name, entry, endpoint, task) {
  const [cwd, home] = ['work', 'home'].map((folder) => join(scratch, name, folder))
  for (const folder of [cwd, home]) mkdirSync(folder, { recursive: true })
  const keys = { DEEPSEEK_API_KEY: 'sk-fake', DEEPSEEK_BASE_URL: endpoint.url, DEEPSEEK_SEARCH_BASE_URL: endpoint.url }
  const env = { PATH: process.env.PATH, HOME: home, DSH_HOME: home, DSH_PERMISSION_MODE: 'danger-full-access', ...keys }
  const start = performance.now()
  const child = spawn(values.node, [entry, 'web', '--no-open', '--port', '0'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
  const context = await browser.newContext({ locale: 'en-US' })
  try {
    const link = new URL(/http\S+/.exec(await once(child.stdout, 'data'))[0])
    const api = async (method, input) =>
      (await fetch(`${link.origin}/api/${method}${link.search}`, { method: 'POST', body: JSON.stringify(input) })).json()
    return await task({ link, api, context, readyMs: performance.now() - start })
  } finally {
    await context.close()
    child.kill()
    await once(child, 'close')
    endpoint.close()
  }
}

/** What the browser fetches, and how long it takes, until there is a composer on the screen. */
async function visit(context, url) {
  const page = await context.newPage()
  await page.addInitScript(() => {
    const look = () =>
      document.querySelector('textarea') ? Object.assign(window, { composerAt: performance.now() }) : requestAnimationFrame(look)
    look()
  })
  await page.goto(url, { waitUntil: 'commit' })
  await page.waitForFunction(() => window.composerAt, undefined, { polling: 200 })
  await setTimeout(1000)
  const [ms, sizes] = await page.evaluate(() => [
    window.composerAt,
    performance.getEntries().flatMap(({ transferSize }) => transferSize ?? []),
  ])
  await page.close()
  return { ms, requests: sizes.length, kB: sizes.reduce((sum, size) => sum + size) / 1000 }
}

async function load() {
  const products = { dshkit: OURS, ...(values.peer && { peer: values.peer }) }
  const samples = {}
  // The products take turns, so that a busy moment costs both. Run 0 warms up.
  for (let run = 0; run <= Number(values.runs); run++) {
    for (const [name, entry] of Object.entries(products)) {
      const figures = await withServer(name, entry, await startEndpoint([]), async ({ link, context, readyMs }) => {
        const [first, again] = [await visit(context, link.href), await visit(context, link.origin)]
        const labelled = (label, figures) => Object.entries(figures).map(([unit, value]) => [`${label}, ${unit}`, value])
        return [['server ready, ms', readyMs], ...labelled('first visit', first), ...labelled('repeat visit', again)]
      })
      for (const [label, value] of run ? figures : [])
        samples[label] = { ...samples[label], [name]: [...(samples[label]?.[name] ?? []), value] }
    }
  }
  for (const row of Object.values(samples)) for (const name in row) row[name] = Math.round(median(row[name]))
  console.table(samples)
}

const SECTION =
  '## A heading\n\nSome **bold** text with `code` and a [link](https://example.com), long enough to wrap once in the column of the page.\n\n- one\n- two\n\n```js\nconst total = items.reduce((sum, item) => sum + item.price, 0)\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n'

/** Types while 100 KB of Markdown streams, over ten seconds, into a session whose 2,000 rows are all loaded. */
async function typing() {
  const frames = say(SECTION.repeat(100_000 / SECTION.length).match(/.{1,50}/gs))
    .toString()
    .split(/(?<=\n\n)/)
  const server = createServer(async (request, response) => {
    const streams = (await text(request)).includes('#stream')
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    while (streams && frames.length) await setTimeout(20, response.write(frames.splice(0, 4).join('')))
    response.end(streams ? '' : say(['A **short** answer.']))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const endpoint = { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() }
  await withServer('typing', OURS, endpoint, async ({ link, api, context }) => {
    const { id } = await api('sessions.create', {})
    for (let turn = 1; turn <= 667; turn++) await api('turns.send', { id, text: `prompt ${turn}` })
    const page = await context.newPage()
    await page.goto(`${link.origin}/s/${id}/chat/1${link.search}`)
    await page.getByText('667 turns').waitFor({ timeout: 120_000 })
    await page.getByRole('button', { name: 'Jump to the end' }).click()
    await page.evaluate(() => {
      window.delays = []
      document.addEventListener('keydown', ({ timeStamp }) =>
        requestAnimationFrame(() => window.setTimeout(() => window.delays.push(performance.now() - timeStamp))),
      )
    })
    await page.locator('textarea').focus()
    const devtools = await context.newCDPSession(page)
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
    await api('turns.send', { id, text: '#stream' })
    while (frames.length) await page.keyboard.type('typing on ', { delay: 60 })
    const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b)
    const at = (share) => Math.round(delays[Math.floor((delays.length - 1) * share)])
    const { metrics } = await devtools.send('Performance.getMetrics')
    const cpu = metrics.filter(({ name }) => /^(Task|Script|Layout|RecalcStyle)Duration$/.test(name))
    console.table({ "page's CPU time, ms": Object.fromEntries(cpu.map(({ name, value }) => [name, Math.round(value * 1000)])) })
    console.table({ 'key to paint, ms': { keys: delays.length, median: at(0.5), p95: at(0.95), worst: at(1) } })
  })
}

/** The time of a command that does nothing, with the workspace compared before and after it. */
async function changes() {
  const table = {}
  for (const files of [0, 1000, 20_000]) {
    for (let n = 0; n < files; n++) {
      const folder = join(scratch, `files${files}`, 'work', `${n % 200}`)
      mkdirSync(folder, { recursive: true })
      writeFileSync(join(folder, `${n}.txt`), `line of file ${n}\n`.repeat(200))
    }
    await setTimeout(2100)
    const endpoint = await startEndpoint(
      Array.from({ length: 10 }, (_, n) => call(n, 'bash', { command: `: ${n}`, description: 'Nothing' })),
    )
    await withServer(`files${files}`, OURS, endpoint, async ({ api }) => {
      await api('turns.send', { ...(await api('sessions.create', {})), text: 'go' })
      while (endpoint.requests.length <= 10) await setTimeout(100)
    })
    const [first, ...later] = endpoint.requests.slice(1).map(({ receivedAt }, n) => receivedAt - endpoint.requests[n].repliedAt)
    table[`${files} files`] = { 'first command, ms': Math.round(first), 'later commands, ms': Math.round(median(later)) }
  }
  console.table(table)
}

try {
  for (const [name, run] of Object.entries({ load, typing, changes }))
    if (!positionals.length || positionals.includes(name)) await run()
} finally {
  await browser.close()
  rmSync(scratch, { recursive: true, force: true })
}
