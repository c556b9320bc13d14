import { type Context, Service } from 'cordis'
import { type CallConfig, failureOf, type GenerateOptions, LlmAdapter, LlmError, type ModelInfo } from './llm/adapter.ts'
import type { Chunk } from './llm/chunks.ts'
import { type RetryPolicy, resolveRetryPolicy } from './llm/retry-policy.ts'
import type { Dispose } from './scope.ts'

export { errorChain } from './errors.ts'
export * from './llm/adapter.ts'
export * from './llm/chunks.ts'
export * from './llm/messages.ts'
export * from './llm/retry-policy.ts'

export const CallId = (id: string) => id
export const ReasoningEffortId = (id: string) => id

/** Where the settings of a provider live, for a page that edits them. */
export interface ConfigurableProvider {
  provider: string
  displayName: string
  settingsNs: string
  settingsPath: string[]
}

declare module 'cordis' {
  interface Context {
    llm: Llm
  }
  interface Events {
    'llm/stream'(options: GenerateOptions, next: () => AsyncIterable<Chunk>): AsyncIterable<Chunk>
    'llm/adapters-updated'(): void
  }
}

/** The registry of model providers. */
export default class Llm extends Service {
  static provide = 'llm'

  private adapters = new Map<string, LlmAdapter>()
  private configurable = new Set<ConfigurableProvider[]>()

  constructor(ctx: Context) {
    super(ctx, 'llm')
  }

  /** Serves `providers` until the calling plugin unloads. A plain object gets the defaults of `LlmAdapter`. */
  registerAdapter(providers: string[], given: Pick<LlmAdapter, 'stream'>): Dispose & { replace(providers: string[]): void } {
    const adapter = given instanceof LlmAdapter ? given : withDefaults(given)
    let owned: string[] = []
    const replace = (next: string[]) => {
      const taken = next.find((id) => this.adapters.has(id) && !owned.includes(id))
      if (taken) throw new LlmError(`the provider "${taken}" is already registered`, 'DUPLICATE_ADAPTER')
      for (const id of owned) this.adapters.delete(id)
      for (const id of next) this.adapters.set(id, adapter)
      owned = [...next]
      this.ctx.emit('llm/adapters-updated')
    }
    const dispose = this.ctx.effect(() => {
      replace(providers)
      return () => replace([])
    })
    return Object.assign(() => void dispose(), { replace })
  }

  registerConfigurableProviders(providers: ConfigurableProvider[]): Dispose {
    return this.ctx.effect(() => {
      this.configurable.add(providers)
      return () => this.configurable.delete(providers)
    })
  }

  listConfigurableProviders(): ConfigurableProvider[] {
    return [...this.configurable].flat()
  }

  listProviders(): { id: string; name: string }[] {
    return [...this.adapters].map(([id, adapter]) => adapter.providerInfo(id))
  }

  async listModels(provider: string): Promise<ModelInfo[]> {
    return this.adapterOf(provider).listModels(provider)
  }

  async resolveModelInfo(provider: string, model: string, signal?: AbortSignal): Promise<ModelInfo> {
    return this.adapterOf(provider).resolveModel(provider, model, signal)
  }

  providerRetryPolicy(provider: string): RetryPolicy {
    return this.adapters.get(provider)?.providerRetryPolicy(provider) ?? resolveRetryPolicy()
  }

  /** `config` with the model's defaults filled in. */
  async resolveCallConfig(config: CallConfig, signal?: AbortSignal): Promise<CallConfig> {
    return withModelDefaults(config, await this.resolveModelInfo(config.provider, config.model, signal))
  }

  /** One model call. It never throws: a failure is the closing `finish` chunk. */
  stream(options: GenerateOptions): AsyncIterable<Chunk> {
    const call = () => finishOnFailure(() => this.adapterOf(options.provider).stream(options), options.signal)
    // Listeners see the adapter's failure as a chunk too, and may fail themselves.
    return finishOnFailure(() => this.ctx.waterfall('llm/stream', options, call), options.signal)
  }

  private adapterOf(provider: string): LlmAdapter {
    const adapter = this.adapters.get(provider)
    if (adapter) return adapter
    const known = [...this.adapters.keys()].join(', ') || 'none'
    throw new LlmError(`no model provider is called "${provider}" (providers: ${known})`, 'NO_ADAPTER')
  }
}

/** `config` with what it leaves open taken from `info`. An effort that the model lacks is refused. */
export function withModelDefaults<T extends CallConfig>(config: T, info: ModelInfo): T {
  const { reasoningEffort = info.reasoning?.defaultEffort, maxTokens = info.defaultMaxTokens } = config
  const efforts = info.reasoning?.efforts.map(({ id }) => id) ?? []
  if (reasoningEffort !== undefined && !efforts.includes(reasoningEffort)) {
    const message = `${config.model} has no reasoning effort "${reasoningEffort}" (efforts: ${efforts.join(', ') || 'none'})`
    throw new LlmError(message, 'UNSUPPORTED_REASONING_EFFORT')
  }
  return { ...config, ...(reasoningEffort && { reasoningEffort }), ...(maxTokens && { maxTokens }) }
}

function withDefaults(given: Pick<LlmAdapter, 'stream'>): LlmAdapter {
  const pick = (key: string | symbol) => Reflect.get(given, key)?.bind?.(given) ?? Reflect.get(LlmAdapter.prototype, key)
  return new Proxy({} as LlmAdapter, { get: (_, key) => pick(key) })
}

async function* finishOnFailure(open: () => AsyncIterable<Chunk>, signal: AbortSignal | undefined): AsyncIterable<Chunk> {
  try {
    yield* open()
  } catch (error) {
    const cancelled = { kind: 'aborted', failure: { message: 'the request was cancelled', code: 'ABORTED' } } as const
    yield { type: 'finish', reason: signal?.aborted ? cancelled : { kind: 'error', failure: failureOf(error) } }
  }
}
