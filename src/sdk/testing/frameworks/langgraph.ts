import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { toolsCondition } from '@langchain/langgraph/prebuilt';
import { countersignToolNode } from '#sdk/adapters/langchain.ts';
import type { Played, Script } from '../script.ts';
import { partsOf } from './langchain.ts';

export function play(script: Script): Promise<Played> {
  const { model, tools, checkpointer, options, invoke } = partsOf(script);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode('tools', countersignToolNode(tools, options))
    .addEdge('__start__', 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model');
  return invoke(graph.compile({ checkpointer }));
}
