import { isRecord } from '@dshkit/core/json'
import type z from 'schemastery'
import { isJs } from '../compose/fields.ts'

const MASK = '***'
const SECRET_NAME = /(key|secret|token|passw(or)?d|auth(orization)?|credentials?|cookie)s?$/i

/** Secrets inside ordinary text: a URL's login, `name=value` where the name says so, and the usual shapes of keys. */
function maskText(text: string): string {
  return text
    .replace(/(?<=:\/\/)[^/\s@]+(?=@)/g, MASK)
    .replace(/(?<=(?:key|secret|token|password|sig|signature)=|Bearer )[^\s&'"]+/gi, MASK)
    .replace(/\b(sk|gh[pousr]|github_pat|xox[a-z])[-_][\w-]{8,}/g, MASK)
}

/** `value` as it may be shown. Whatever is under `env` or `headers` counts as secret, since any name may hold one. */
export function maskSecrets(value: unknown, schema?: z, secret = false): unknown {
  const hidden = secret || schema?.meta.role === 'secret'
  if (isJs(value))
    return { __jsExpr: maskText(hidden ? value.__jsExpr.replace(/(['"`])(?:(?!\1).)+\1/g, `'${MASK}'`) : value.__jsExpr) }
  if (typeof value === 'string') return hidden ? MASK : maskText(value)
  if (Array.isArray(value)) {
    const followsSecretFlag = (index: number) => /^-/.test(value[index - 1]) && SECRET_NAME.test(value[index - 1])
    return value.map((item, index) => maskSecrets(item, schema?.inner, hidden || followsSecretFlag(index)))
  }
  if (!isRecord(value)) return hidden && typeof value === 'number' ? MASK : value
  const entries = Object.entries(value).map(([key, item]) => {
    // `maxTokens: 8192` is a count.
    const named = (SECRET_NAME.test(key) && !(typeof item === 'number' && /s$/.test(key))) || /^(env|headers)$/i.test(key)
    return [key, maskSecrets(item, schema?.dict?.[key] ?? schema?.inner, hidden || named)]
  })
  return Object.fromEntries(entries)
}
