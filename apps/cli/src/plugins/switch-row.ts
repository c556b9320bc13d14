import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { allRows, type ComposedRow } from '@dshkit/core/composition'
import { nearest } from '@dshkit/core/config'
import { UserError } from '@dshkit/core/errors'
import type { ProfileChange } from '@dshkit/core/launcher'
import { isMap, isSeq } from '@dshkit/core/yaml'
import { editYamlFile } from '@dshkit/core/yaml-file'
import { placeIn } from '../compose/places.ts'
import { composeProfile } from '../profile/layers.ts'
import type { Profile } from '../profile/profile.ts'
import { withSnapshot } from './snapshot.ts'
import { baseline } from './verify.ts'

/** The row with that id, or an error that offers the nearest. */
export function findRow<T>(rows: T[], id: string, idOf: (row: T) => string, profile: Profile): T {
  const found = rows.find((row) => idOf(row) === id)
  if (found) return found
  const match = nearest(id, rows.map(idOf))
  const fix = match ? `Did you mean "${match}"?` : `\`dsh --profile ${profile.name} --dump-config\` lists its rows.`
  throw new UserError(`the profile "${profile.name}" has no row "${id}"\n  ${fix}`)
}

function composedRow(profile: Profile, id: string) {
  const rows = allRows(composeProfile(profile).rows)
  const row = findRow(rows, id, (one: ComposedRow) => one.row.id, profile)
  return { row, groupOff: rows.find((group) => group.row.disabled === true && allRows(group.children ?? []).includes(row)) }
}

/** Sets `disabled` for a row in the profile's patch: in the last patch that it has for the row, or in a new one. */
export function setRowEnabled(profile: Profile, id: string, enabled: boolean): Promise<ProfileChange> {
  return withSnapshot(profile, async () => {
    const isDone = ({ row }: ComposedRow) => (row.disabled ?? false) === !enabled
    const before = composedRow(profile, id)
    if (enabled && before.groupOff) {
      throw new UserError(`row "${id}" is in the disabled group "${before.groupOff.row.id}"\n  Enable the group first.`)
    }
    const word = enabled ? 'enabled' : 'disabled'
    if (isDone(before.row)) return { changed: false, notes: [`row "${id}" is ${word} already`] }
    const verify = await baseline(profile)
    const original = existsSync(profile.patchFile) ? readFileSync(profile.patchFile) : undefined
    try {
      await editYamlFile(profile.patchFile, (document) => {
        if (!isSeq(document.contents)) document.contents = document.createNode([])
        const list = document.contents
        if (!isSeq(list)) return
        list.flow = false
        const patch = list.items.findLast((item) => isMap(item) && String(item.get('id')) === id && !item.has('insert'))
        // A new node, or an earlier `!!js` tag would stay on the value.
        if (isMap(patch)) patch.set('disabled', document.createNode(!enabled))
        else list.add(document.createNode({ id, disabled: !enabled }))
      })
      const { row } = composedRow(profile, id)
      if (!isDone(row))
        throw new UserError(
          `${placeIn(row, ['disabled'])}: row "${id}" is set here, which outranks the profile's patch\n  Change it there.`,
        )
      return { changed: true, notes: [`${word} row "${id}" in ${placeIn(row, ['disabled'])}`, ...(await verify())] }
    } catch (error) {
      if (original) writeFileSync(profile.patchFile, original)
      else rmSync(profile.patchFile, { force: true })
      throw error
    }
  })
}
