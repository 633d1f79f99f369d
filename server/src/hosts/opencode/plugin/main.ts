// The entry of dist/hook-opencode.cjs, which runs inside OpenCode.
// OpenCode has no stop hook. A turn goes on only if a message is added before its last reply ends, and until then
// nothing tells whether a text closes the turn. So each text is judged tentatively and feedback is added at once. When
// the reply ends, the block is either confirmed, or withdrawn before the model sees it.
import { MAY_SEND } from '../../../hook/index.ts';
import { messageOf } from '../../../system/index.ts';
import type { Client, Message, MessageInfo, Part, PluginReply } from './contract.ts';
import { dropWithdrawn, historyOf, isFeedback } from './history.ts';
import { runHook } from './run-hook.ts';

interface BusEvent {
  readonly type: string;
  readonly properties: { readonly info?: MessageInfo; readonly part?: Part & { readonly messageID: string } };
}

interface TextPlace {
  readonly sessionID: string;
  readonly messageID: string;
  readonly partID: string;
}

const JUDGED_TOOL = /^(?:bash|write|edit|multiedit|patch|apply_patch)$|_(?:pull|merge)_request$/;

export function Truthgate({ client, directory: cwd }: { readonly client: Client; readonly directory: string }) {
  /** By session: the id of its latest prompt. */
  const turns = new Map<string, string>();
  /** By the id of the prompt. */
  const briefings = new Map<string, string>();
  /** By the id of the reply that is being written: its last text, if the hook had something to say about it. */
  const unconfirmed = new Map<string, Readonly<Record<string, unknown>>>();
  const callingTools = new Set<string>();

  const tell = (reply: PluginReply) => {
    const body = { message: reply.notice, variant: 'warning', duration: 15_000 };
    if (reply.notice) client.tui.showToast({ body }).catch(() => undefined);
    return reply;
  };
  const turnIn = async (id: string) => ({ ...(await historyOf(client, id)), turn_id: turns.get(id) });

  async function judgeText({ sessionID: id, messageID, partID }: TextPlace, text: string): Promise<void> {
    if (text.trim() === '' || callingTools.has(messageID)) return;
    const turn = await turnIn(id);
    if (turn.messages.some(({ info }) => info.id === messageID && info.summary === true)) return;
    const name = (await client.session.get({ path: { id } })).data?.parentID ? 'SubagentStop' : 'Stop';
    const event = { hook_event_name: name, session_id: id, event_id: partID, cwd, message: text, ...turn };
    const { reason, notice } = runHook({ ...event, tentative: true });
    if (reason ?? notice) unconfirmed.set(messageID, event);
    if (!reason) return;
    // Without these, the turn would go on with the default agent and model.
    const { agent, model, system, tools, format, variant } =
      turn.messages.findLast(({ info }) => info.role === 'user')?.info ?? ({} as MessageInfo);
    const settings = { agent, model, system, tools, format, variant: variant ?? model?.variant };
    const parts = [{ type: 'text', text: reason, synthetic: true }];
    await client.session.prompt({ path: { id }, body: { ...settings, noReply: true, parts } });
  }

  return Promise.resolve({
    'chat.message'({ sessionID }: { sessionID: string }, { message, parts }: { message: MessageInfo; parts: Part[] }) {
      if (isFeedback(parts)) return;
      const name = turns.has(sessionID) ? 'UserPromptSubmit' : 'SessionStart';
      turns.set(sessionID, message.id);
      const { briefing } = tell(runHook({ hook_event_name: name, session_id: sessionID, event_id: message.id, cwd }));
      if (briefing) briefings.set(message.id, briefing);
    },

    async 'tool.execute.before'(
      { tool, sessionID, callID }: { tool: string; sessionID: string; callID: string },
      { args }: { args?: { command?: string } },
    ) {
      if (!JUDGED_TOOL.test(tool)) return;
      const call = { hook_event_name: 'PreToolUse', session_id: sessionID, event_id: `${sessionID} ${callID}`, cwd };
      // The claims in a commit message or a pull request need the history. For a look, the hook asks for it.
      const sends = tool.endsWith('_request') || MAY_SEND.test(args?.command ?? '');
      const event = { ...call, tool_name: tool, tool_input: args };
      const first = sends ? undefined : runHook({ ...event, has_more: true });
      const { reason } = tell(
        first && !first.needsHistory ? first : runHook({ ...event, ...(await turnIn(sessionID)) }),
      );
      if (reason) throw new Error(reason);
    },

    // A failure here would end the user's turn.
    'experimental.text.complete': (place: TextPlace, { text }: { text: string }) =>
      judgeText(place, text).catch((error: unknown) =>
        tell({ notice: `Truthgate: a message went unchecked: ${messageOf(error)}` }),
      ),

    event({ event: { type, properties } }: { event: BusEvent }) {
      const { info, part } = properties;
      if (type === 'message.part.updated' && part?.type === 'tool') callingTools.add(part.messageID);
      if (type !== 'message.updated' || !info?.finish) return;
      const closing = unconfirmed.get(info.id);
      unconfirmed.delete(info.id);
      if (callingTools.delete(info.id) || !closing) return;
      // OpenCode does not show the feedback, and the user would wonder why the agent goes on.
      const { reason, notice } = runHook(closing);
      tell({ notice: [reason?.split('\n')[0], notice].filter(Boolean).join('\n') });
    },

    'experimental.chat.messages.transform'(_: unknown, { messages }: { messages: Message[] }) {
      dropWithdrawn(messages);
      for (const { info, parts } of messages) {
        const text = briefings.get(info.id);
        if (text !== undefined) parts.push({ type: 'text', text, synthetic: true });
      }
    },
  });
}
