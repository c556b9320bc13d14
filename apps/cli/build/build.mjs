import { createHash } from 'node:crypto'
import { copyFileSync } from 'node:fs'
import { bundle, findExportNames, separate } from './bundle.mjs'

const [main] = await bundle([{ in: 'src/main.ts', out: 'main' }], { exportNames: await findExportNames(), cached: true })
const DSH_BUILD = JSON.stringify(createHash('sha256').update(main.contents).digest('hex').slice(0, 16))
await bundle([{ in: 'src/start.ts', out: 'start' }, ...separate], { define: { DSH_BUILD } })
// The library reads this from its own folder, which is dist/ once it is bundled.
copyFileSync(new URL('zstd.wasm', import.meta.resolve('@bokuweb/zstd-wasm')), new URL('../dist/zstd.wasm', import.meta.url))
