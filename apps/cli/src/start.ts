import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import { cacheFile } from './cache-file.ts'
import type { main } from './main.ts'

// Runs the bundle through V8's code cache. The file starts with one line: the build, then each use that it has seen.
const filename = join(__dirname, 'main.js')
const cache = cacheFile(`code-${process.version}-${process.arch}.bin`)
const stored = cache.read()
const headerEnd = stored?.indexOf('\n') ?? 0
const [build, ...uses] = stored?.toString('utf8', 0, headerEnd).split('\t') ?? []
// V8 compares only the length of the source, so it would accept the cache of another build.
const cachedData = build === DSH_BUILD ? stored?.subarray(headerEnd + 1) : undefined
const script = new Script(`(function (module, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData,
})
const known = cachedData && !script.cachedDataRejected ? uses : []

const bundle = { exports: {} as { main: typeof main } }
script.runInThisContext()(bundle, require, filename, __dirname)
void bundle.exports.main({
  build: DSH_BUILD,
  importUrl: (url) => import(url),
  cacheCodeFor(use) {
    // Functions compile when first called, so the cache is taken at exit, and again for a use that calls other ones.
    if (known.includes(use)) return
    process.on('exit', () =>
      cache.write(Buffer.concat([Buffer.from(`${[DSH_BUILD, ...known, use].join('\t')}\n`), script.createCachedData()])),
    )
  },
})
