import type { Context } from 'cordis'
import type { Composition } from './composition.ts'
import type { ScopeKey } from './scope.ts'

export interface PresetInfo {
  id: string
  trust: 'system' | 'user'
  /** The file that holds its rows. */
  path: string
  name?: string
  description?: string
  order?: number
  /** Why it cannot be used. */
  broken?: string
}

/** Named sets of rows that sessions are started on. */
export interface AgentPresets {
  readonly defaultId: string
  list(): Promise<PresetInfo[]>
  resolve(id?: string): Promise<PresetInfo>
  /** A preset's rows with their provenance, without mounting them. */
  compositionOf(id?: string): Promise<Composition>
  /** Mounts a preset if need be, and gives its scope. Rejects with the reason if it is broken. */
  standingKeyFor(id?: string): Promise<ScopeKey>
  /** Puts an agent on a preset. Call it from `setup`. */
  mount(agentCtx: Context, id?: string): Promise<PresetInfo>
  composedPreset(agentCtx: Context): string | undefined
  /** Puts a child on its parent's mount, and gives that preset's id. */
  composeFrom(agentCtx: Context, parentCtx: Context): string | undefined
}

declare module 'cordis' {
  interface Context {
    agentPresets: AgentPresets
  }
}
