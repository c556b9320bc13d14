import { Undo2 } from 'lucide-react'
import { useState } from 'react'
import type { RevertItem } from '../../src/contract.ts'
import { withAgent } from '../composer/send.tsx'
import { call } from '../lib/api.ts'
import { useCall } from '../lib/hooks.ts'
import { t } from '../lib/i18n.ts'
import { Button, Failure, Fold } from '../ui/controls.tsx'
import { DiffLines, FileStatus } from '../ui/diff.tsx'
import { Dialog, openDialog } from '../ui/overlays.tsx'

function Item({
  item: { path, action, diff },
  open,
  confirmed,
  confirm,
}: {
  item: RevertItem
  open: boolean
  confirmed: boolean
  confirm(on: boolean): void
}) {
  const notes = {
    restore: undefined,
    merge: t('Edited since; those edits stay'),
    overwrite: t('Edited since'),
    none: t('Already as it was'),
    blocked: t('Cannot be reverted'),
  }
  const head = (
    <>
      <code className="clip grow">{path}</code>
      {notes[action] && (
        <span className={action === 'overwrite' || action === 'blocked' ? 'tag warn' : 'tag'}>{notes[action]}</span>
      )}
      {diff && <FileStatus diffs={[diff]} />}
    </>
  )
  return (
    <div className="panel">
      <Fold className="file" open={open || action === 'overwrite'} summary={head}>
        {diff && <DiffLines diff={diff} />}
      </Fold>
      {action === 'overwrite' && (
        <label className="row pad confirm">
          <input type="checkbox" checked={confirmed} onChange={({ target }) => confirm(target.checked)} />
          {t('Revert this file too, overwriting the later edits')}
        </label>
      )}
    </div>
  )
}

function Revert({ id, set, path, close }: { id: string; set: string; path?: string; close(): void }) {
  const { value: items, error, reload } = useCall('changes.preview', { id, set, path })
  // By state, so that a confirmation lapses if the file changes again.
  const [confirmed, setConfirmed] = useState<string[]>([])
  const [failure, setFailure] = useState<Error>()
  const keyOf = ({ path, state }: RevertItem) => `${state} ${path}`
  const chosen =
    items?.filter((item) => item.action === 'restore' || item.action === 'merge' || confirmed.includes(keyOf(item))) ?? []
  const revert = async () => {
    const files = chosen.map(({ path, state, action }) => ({ path, state, overwrite: action === 'overwrite' }))
    try {
      if (await withAgent(id, () => call('changes.revert', { id, set, files }))) close()
    } catch (error) {
      setFailure(error as Error)
      reload()
    }
  }
  return (
    <Dialog title={set.startsWith('revert-') ? t('Undo the revert') : t('Revert changes')} close={close} wide>
      <p className="muted">
        {t('This is what will happen to your files. The model is told, git is left alone, and you can undo it.')}
      </p>
      <Failure error={failure ?? error} />
      <div className="dialog-scroll stack tight">
        {items?.map((item) => (
          <Item
            key={item.path}
            item={item}
            open={items.length <= 5}
            confirmed={confirmed.includes(keyOf(item))}
            confirm={(on) => setConfirmed(on ? [...confirmed, keyOf(item)] : confirmed.filter((key) => key !== keyOf(item)))}
          />
        ))}
      </div>
      <footer className="actions">
        <Button onClick={() => close()}>{t('Cancel')}</Button>
        <Button icon={Undo2} className="primary" disabled={!chosen.length} onClick={revert}>
          {t('Revert {n} file|Revert {n} files', { n: chosen.length })}
        </Button>
      </footer>
    </Dialog>
  )
}

/** Previews undoing a change set, or one file of it, and does so if the user agrees. */
export const openRevert = (id: string, set: string, path?: string) =>
  void openDialog((close) => <Revert id={id} set={set} path={path} close={close} />)
