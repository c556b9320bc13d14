import { join } from 'node:path'
import { CodedError } from '@dshkit/core/errors'
import { which } from './process/env.ts'

/** Keeps PowerShell off the network, and from needing to write anywhere as it starts. */
export const PWSH_ENV = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', DOTNET_EnableDiagnostics: '0' }

/** Makes output UTF-8. Under `read-only` on Windows the language is constrained, and forbids it. */
export const PWSH_PRELUDE =
  "try { $OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false) } catch {}; $ProgressPreference = 'SilentlyContinue'"

/** The configured PowerShell, else version 7, else the one that comes with Windows. */
export function findPwsh(configured?: string): string {
  const { ProgramFiles, SystemRoot } = process.env
  const usual = [
    ProgramFiles && join(ProgramFiles, 'PowerShell/7/pwsh.exe'),
    'pwsh',
    SystemRoot && join(SystemRoot, 'System32/WindowsPowerShell/v1.0/powershell.exe'),
  ]
  for (const candidate of configured ? [configured] : usual) {
    const path = candidate && which(candidate)
    if (path) return path
  }
  throw new CodedError(
    configured ? `there is no PowerShell at ${configured}` : 'PowerShell was not found: install it, or set pwshPath',
    'ENOENT',
  )
}
