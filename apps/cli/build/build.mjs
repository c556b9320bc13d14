import { createHash } from 'node:crypto'
import { bundle, findExportNames, separate } from './bundle.mjs'

const [main] = await bundle([{ in: 'src/main.ts', out: 'main' }], { exportNames: await findExportNames(), cached: true })
const DSH_BUILD = JSON.stringify(createHash('sha256').update(main.contents).digest('hex').slice(0, 16))
await bundle([{ in: 'src/start.ts', out: 'start' }, ...separate], { define: { DSH_BUILD } })
