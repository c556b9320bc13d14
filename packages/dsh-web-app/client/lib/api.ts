import type { ImageRef } from '@dshkit/core/llm'
import type { ApiFailure, Input, MethodName, Output } from '../../src/contract.ts'
import { t } from './i18n.ts'

const KEY = 'dsh-key'

/** Keeps the key that came with a login, and takes the token out of the address bar. */
export function finishLogin(): void {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${KEY}"]`)
  if (meta) localStorage.setItem(KEY, meta.content)
  meta?.remove()
  const url = new URL(location.href)
  url.searchParams.delete('token')
  history.replaceState(null, '', url)
}

export const loginKey = () => localStorage.getItem(KEY) ?? ''

export class ApiError extends Error {
  code?: string

  constructor({ message, code }: ApiFailure) {
    super(message)
    this.code = code
  }
}

export async function call<Name extends MethodName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const headers = { 'content-type': 'application/json', 'x-dsh-key': loginKey() }
  const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) }).catch(() => {
    throw new ApiError({ message: t('The server cannot be reached.') })
  })
  if (response.status === 401)
    throw new ApiError({ message: t('Open the link that dsh web printed to sign in again.'), code: 'LOCKED' })
  if (!response.headers.get('content-type')?.includes('json')) throw new ApiError({ message: await response.text() })
  if (!response.ok) throw new ApiError(await response.json())
  return response.json()
}

export const imageUrl = (ref: ImageRef) => `/api/files/image?ref=${encodeURIComponent(JSON.stringify(ref))}`

export function downloadLog(id: string): void {
  Object.assign(document.createElement('a'), { href: `/api/files/log?id=${encodeURIComponent(id)}`, download: '' }).click()
}

export const sessionUrl = (id: string, rest = '') => `/s/${encodeURIComponent(id)}${rest}`
