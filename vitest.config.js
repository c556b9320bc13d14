import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/test/**/*.test.{js,ts}'],
    setupFiles: ['scripts/seed-tests.js'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Built packages run as Node runs them, untransformed.
    server: { deps: { external: [/\/dist\//] } },
  },
})
