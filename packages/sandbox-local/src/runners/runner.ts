import type { SandboxRules } from '@dshkit/core/sandbox'
import type { Child, Launch } from '../process/child.ts'

/** One of the operating systems' means of confinement. */
export interface Runner {
  name: string
  /** What it cannot enforce, each as a clause. Complete once it has run something. */
  gaps: string[]
  mountsTemp?: boolean
  /** Whether it can keep files from being read. */
  hides: boolean
  /** Whether it keeps `protectedGitPaths` from being written, so that they need no check afterwards. */
  protectsGit?: boolean
  /** What programs print when it refuses them. */
  denial: RegExp
  /** Whether this output is of its own failure to start the command. */
  failed?(stderr: string): boolean
  /** A command line that runs `launch` under `rules`. */
  wrap(launch: Launch, rules: SandboxRules): string[]
  /** A quicker way than to start that command line. */
  start?(launch: Launch, rules: SandboxRules, sessionId?: string): Promise<Child>
  /** Gets ready for `start`, while the proof is under way. */
  prepare?(rules: SandboxRules, sessionId?: string): void
  /** Lets go of what it keeps for a session, or for all. */
  release?(sessionId?: string): void
  /** What the model should know when this runner has denied something. */
  advice?(rules: SandboxRules, output: string): string[]
}

/** SIGUSR1 would open Node's debugger, and with it this process, to whoever may signal it. */
export function ignoreInspectorSignal(): void {
  if (!process.listenerCount('SIGUSR1')) process.on('SIGUSR1', () => {})
}
