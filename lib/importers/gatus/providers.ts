import { NoEquivalent } from '../draft';
import type { Value } from './value';
import type { Shape } from './variables';

/** A provider's settings, after the overrides that hold for one alert. */
interface Settings {
  get(key: string): Value;
  /** Text in which a variable may be unset. */
  text(key: string, shape?: Shape): string | undefined;
}

type Provider = (settings: Settings) => Record<string, unknown>;

const webhookOf =
  (kind: string): Provider =>
  (settings) => ({ kind, url: settings.text('webhook-url', 'url') });

const PROVIDERS: Record<string, Provider> = {
  slack: webhookOf('slack'),
  discord: webhookOf('discord'),
  'teams-workflows': webhookOf('teams'),
  pagerduty: (settings) => ({ kind: 'pagerduty', secret: settings.text('integration-key') }),
  gotify: (settings) => ({
    kind: 'gotify',
    url: settings.text('server-url', 'url'),
    secret: settings.text('token'),
  }),
  matrix: (settings) => ({
    kind: 'matrix',
    url: settings.text('server-url', 'url') ?? 'https://matrix-client.matrix.org',
    secret: settings.text('access-token'),
    room: settings.text('internal-room-id', 'room'),
  }),
  ntfy: (settings) => ({
    kind: 'ntfy',
    url: `${(settings.text('url', 'url') ?? 'https://ntfy.sh').replace(/\/$/, '')}/${settings.text('topic') ?? ''}`,
    secret: settings.text('token'),
  }),
  pushover: (settings) => ({
    kind: 'pushover',
    secret: settings.text('application-token'),
    user: settings.text('user-key'),
    emergency: settings.get('priority').text() === '2' || undefined,
  }),
  telegram(settings) {
    if (!/^(https:\/\/api\.telegram\.org\/?)?$/.test(settings.get('api-url').text()))
      throw new NoEquivalent("kogut talks only to Telegram's own API, and api-url names another");
    const [chatId, topic] = settings.text('id', 'digits')?.split(':') ?? [];
    return {
      kind: 'telegram',
      secret: settings.text('token'),
      chatId,
      topic: settings.get('topic-id').count() ?? (topic ? Number(topic) : undefined),
    };
  },
  email(settings) {
    const from = settings.text('from', 'mailbox');
    const secret = settings.text('password');
    const port = settings.get('port').count() ?? 587;
    return {
      kind: 'email',
      from,
      to: settings.text('to', 'mailbox'),
      smtp: `${settings.text('host') ?? ''}:${port}`,
      username: secret && (settings.text('username') ?? from),
      secret,
    };
  },
};

const UNLIKE: Record<string, string> = {
  custom: "kogut's webhook posts its own JSON and takes no template; add one if the receiver can read that",
  teams:
    "kogut posts to Teams through a workflow, not a connector; add a Teams channel with a workflow's URL",
};

/** The fields of the channel that stands for a provider. */
export function channelFields(type: string, settings: Settings): Record<string, unknown> {
  if (Object.hasOwn(PROVIDERS, type)) return PROVIDERS[type]!(settings);
  throw new NoEquivalent(Object.hasOwn(UNLIKE, type) ? UNLIKE[type] : `kogut has no ${type} channel`);
}
