import { setImmediate } from 'node:timers/promises'
import type { Agent } from '@dshkit/core/agent'

interface Work {
  done: Promise<void>
  stop(): void
}

/** The children that each agent has at work. */
export class Activity {
  #work = new WeakMap<Agent, Set<Work>>()
  #ended = new WeakSet<Agent>()

  /** Counts a child as working until the result is called. `stop` ends it if its parent ends first. */
  add(parent: Agent, stop = () => {}): () => void {
    let release = () => {}
    const done = new Promise<void>((resolve) => {
      release = resolve
    })
    const work = { done, stop }
    const all = this.#work.get(parent) ?? new Set()
    this.#work.set(parent, all.add(work))
    if (this.#ended.has(parent)) stop()
    return () => {
      all.delete(work)
      release()
    }
  }

  hasRunning(agent: Agent): boolean {
    return Boolean(this.#work.get(agent)?.size)
  }

  isSettled(agent: Agent): boolean {
    return agent.status === 'idle' && !this.hasRunning(agent)
  }

  async whenSettled(agent: Agent): Promise<void> {
    do {
      await Promise.all([...(this.#work.get(agent) ?? [])].map(({ done }) => done))
      await agent.whenIdle()
      // A plugin may answer idleness, or a child's end, with another turn.
      await setImmediate()
    } while (!this.isSettled(agent))
  }

  hasEnded(agent: Agent): boolean {
    return this.#ended.has(agent)
  }

  /** Stops the children of an agent that has ended. */
  end(agent: Agent): void {
    this.#ended.add(agent)
    for (const { stop } of this.#work.get(agent) ?? []) stop()
  }
}
