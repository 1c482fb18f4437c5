import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Annotation, Command, interrupt, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';

/** The least that a durable pause costs in LangGraph: one node, in this process, with no server and no rules. */
export function bareInterrupt(folder: string) {
  const checkpointer = SqliteSaver.fromConnString(join(folder, 'langgraph.db'));
  const db = checkpointer.db as { pragma(statement: string): unknown; close(): void };
  db.pragma('journal_mode = wal');
  db.pragma('synchronous = full');
  const graph = new StateGraph(
    Annotation.Root({ args: Annotation<object>(), decision: Annotation<string>() }),
  )
    .addNode('tool', ({ args }) => ({ decision: interrupt<object, string>(args) }))
    .addEdge('__start__', 'tool')
    .compile({ checkpointer });

  return {
    cycle: async (args: object) => {
      const config = { configurable: { thread_id: randomUUID() } };
      await graph.invoke({ args }, config);
      const { decision } = await graph.invoke(new Command({ resume: 'approve' }), config);
      if (decision !== 'approve') throw new Error('The graph did not resume.');
    },
    [Symbol.dispose]: () => db.close(),
  };
}
