import type {} from '@dshkit/core/agent-default-model'
import { credentialRef } from '@dshkit/core/credentials'
import { errorMessage } from '@dshkit/core/errors'
import { dshHomePath } from '@dshkit/core/home'
import { launchEnvironmentOf } from '@dshkit/core/launch-environment'
import type { Finding } from '@dshkit/core/launcher'
import { LlmError } from '@dshkit/core/llm'
import type { Context } from 'cordis'

/** The key called `ref` and where it is from. A missing or unusable one is an error of one line. */
export async function findKey(ctx: Context, ref: string): Promise<{ key: string; from: string }> {
  const credentials = ctx.get('credentials')
  const file = credentials?.path ?? dshHomePath('.credentials.yaml')
  const launched = launchEnvironmentOf(ctx).get(credentialRef(ref))
  const found = credentials ? await credentials.resolve(ref) : launched
  const key = found?.value.trim()
  if (!key) throw new LlmError(`no API key: set ${ref} in the environment or in ${dshHomePath('.env')}`, 'MISSING_CREDENTIAL')
  const from = found?.source === 'file' ? file : (launched?.path ?? 'the environment')
  if (/[^!-~]/.test(key))
    throw new LlmError(`${ref} in ${from} has a space or a character that is not ASCII; copy it again`, 'INVALID_CREDENTIAL')
  return { key, from }
}

/** What `dsh doctor` says about a provider's key. Only the default provider has to have one. */
export async function keyFinding(ctx: Context, provider: string, ref: string): Promise<Finding> {
  try {
    return { topic: 'model', ok: true, text: `${provider}: ${ref} comes from ${(await findKey(ctx, ref)).from}` }
  } catch (error) {
    const needed = ctx.get('agentDefaultModel')?.currentSelection().provider === provider
    return { topic: 'model', ok: !needed, text: `${provider}${needed ? '' : ' (not the default)'}: ${errorMessage(error)}` }
  }
}
