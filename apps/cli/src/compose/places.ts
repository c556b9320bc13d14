import type { ComposedRow, Edit } from '@dshkit/core/composition'
import { type KeyPath, lineAt, valueAt } from '@dshkit/core/config'

/** `path:line` of an edit, or of one of its keys. */
export function placeOf({ layer, lines }: Pick<Edit, 'layer' | 'lines'>, path: KeyPath = []): string {
  return `${layer.file}:${lineAt(lines, path)}`
}

/** The last edit that wrote the value at `path` of a row, and the path within that edit. */
export function writerOf({ edits }: ComposedRow, path: KeyPath): { edit: Edit; path: KeyPath } {
  const [key = '', ...rest] = path
  for (const edit of edits.toReversed()) {
    if (key === 'config' && valueAt(edit.fields, ['merge', ...rest]) !== undefined) return { edit, path: ['merge', ...rest] }
    if (key in edit.fields) return { edit, path }
  }
  return { edit: edits[0], path: [] }
}

/** `path:line` where the value at `path` of a row was last written; the row's insert if it never was. */
export function placeIn(row: ComposedRow, path: KeyPath): string {
  const writer = writerOf(row, path)
  return placeOf(writer.edit, writer.path)
}
