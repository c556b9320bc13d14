import type { Composition, Layer, Problem } from '@dshkit/core/composition'
import type { LaunchEnvironment } from '@dshkit/core/launch-environment'
import type { Launcher } from '@dshkit/core/launcher'
import type { Context } from 'cordis'
import type { LaunchOptions } from '../args.ts'
import { compose } from '../compose/compose.ts'
import { composeProfile, requiredLayer } from '../profile/layers.ts'
import type { Profile } from '../profile/profile.ts'
import { installDir } from '../runtime.ts'
import { rowStatus } from './audit.ts'
import { Host } from './host.ts'

export interface LaunchInput extends LaunchOptions {
  appArgs: string[]
  trial?: boolean
  environment: LaunchEnvironment
  exit(code: number): void
}

/** The `launcher` service: one profile, composed and running. */
export class ProfileLauncher {
  readonly version = DSH_VERSION
  readonly installDir = installDir
  readonly profile: Profile
  readonly host: Host
  readonly trial: boolean
  readonly ready: Promise<void>
  readonly exit: (code: number) => void
  readonly compose = compose
  readonly readLayer = requiredLayer
  problems: Problem[] = []
  #options: LaunchOptions
  #overlays: Layer[] = []
  #tolerant = false
  #begin = () => {}

  constructor(profile: Profile, { appArgs, environment, exit, trial = false, ...options }: LaunchInput) {
    this.profile = profile
    this.exit = exit
    this.trial = trial
    this.#options = options
    this.ready = new Promise((resolve) => {
      this.#begin = resolve
    })
    this.host = new Host(profile)
    this.host.ctx.provide('launcher', this as unknown as Launcher)
    this.host.ctx.provide('launchEnvironment', environment)
    this.host.ctx.provide('cmdlineArgs', { get: () => [...appArgs] })
  }

  get composition(): Composition {
    return this.host.rows.composition
  }

  status() {
    return rowStatus(this.host.rows)
  }

  tolerateFailedRows(): void {
    this.#tolerant = true
  }

  overlay(layer: Layer): void {
    this.#overlays = [...this.#overlays.filter(({ label }) => label !== layer.label), layer]
  }

  mount(ctx: Context, composition: Composition, baseDir: string) {
    return this.host.mount(ctx, composition, baseDir)
  }

  /** Composes the layers as they are on disk now. */
  recompose(): Composition {
    return composeProfile(this.profile, { ...this.#options, overlays: this.#overlays })
  }

  /** Mounts the rows and fills `problems`. The app does not begin until `begin`. */
  async load(): Promise<void> {
    const composition = this.recompose()
    this.problems = composition.problems
    if (this.stopsApp(this.problems)) return
    this.problems = await this.host.apply(composition)
    if (this.#overlays.length) this.problems = await this.host.apply(this.recompose())
  }

  stopsApp(problems: Problem[]): boolean {
    return problems.some(({ severity }) => severity === 'fatal' || (severity === 'failure' && !this.#tolerant))
  }

  begin(): void {
    this.#begin()
  }
}
