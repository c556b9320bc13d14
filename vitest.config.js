import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/test/**/*.test.{js,ts}', 'dev/test/*.test.js'],
    setupFiles: ['vitest.setup.js'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Built packages run as Node runs them, untransformed.
    server: { deps: { external: [/\/dist\//] } },
  },
})
