import { randomUUID } from 'node:crypto'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expandPath } from '@dshkit/core/home'
import type {} from '@dshkit/core/sandbox'
import type { SpillStore } from '@dshkit/core/spill'
import type { Context } from 'cordis'
import z from 'schemastery'

export const name = 'spill-local'
export const provide = 'spillStore'
export const inject = ['sandboxPolicy']
export const Config = z.object({
  root: z
    .string()
    .description("A folder that keeps long results. By default they go in the session's temp folder, and end with it."),
})

export function apply(ctx: Context, { root }: ReturnType<typeof Config>) {
  const store: SpillStore = {
    async saveText({ owner, suggestedName, content }) {
      const folder = root ? expandPath(root) : ctx.sandboxPolicy.tempDir(owner ?? {})
      if (root) await mkdir(folder, { recursive: true, mode: 0o700 })
      // Commands can write in this folder too, so the name is one that none could have prepared a link for.
      const locator = join(folder, `${randomUUID().slice(0, 13)}-${suggestedName.replace(/[^\w.-]/g, '_').slice(-80)}`)
      await writeFile(locator, content, { flag: 'wx', mode: 0o600 }).catch(async (error) => {
        await rm(locator, { force: true })
        throw error
      })
      return {
        locator,
        bytes: Buffer.byteLength(content),
        retrievalHint: 'Use read with offset and limit, or grep, on that path.',
      }
    },
  }
  ctx.provide('spillStore', store)
}
