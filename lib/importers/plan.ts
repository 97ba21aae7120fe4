import { pingToken } from '@/lib/checks/heartbeats/fields';
import { checkInput } from '@/lib/checks/input';
import { holdInput, MOST_HOLDS, type HoldInput } from '@/lib/holds/input';
import { windowAt } from '@/lib/holds/windows';
import { channelInput, isKeptForFile, MOST_ROUTED_SERVICES, type ChannelInput } from '@/lib/notify/input';
import { now } from '@/lib/platform/clock';
import { arrange, servicesByKey, type Arranged } from './arrange';
import type { Things } from './contracts';
import { carry, NoEquivalent, type Draft, type DraftChannel, type DraftMaintenance } from './draft';
import { asChannelName, asLine, uniqueNames } from './names';
import { noteChanges, vet, type Report } from './vet';

/** What an import adds, all of it valid, and what it has to say of the rest. */
export interface Plan extends Things, Report {}

const PLACEHOLDER = 'unnamed';
/** Above this, maintenance of every service is one window for the project and not one for each. */
const MOST_SEPARATE_WINDOWS = 50;

function vetChecks({ checks }: Draft, report: Report) {
  // A cloned monitor shares its token. The pings went to the first that was not paused.
  const byPriority = checks.toSorted((a, b) => Number(!!a.fields.paused) - Number(!!b.fields.paused));
  const tokenOwners = new Map(byPriority.toReversed().map((check) => [check.pingToken, check]));
  return checks.flatMap((check) =>
    carry(report.skipped, check.what, () => {
      const input = vet(checkInput, { ...check.fields, name: PLACEHOLDER, service: PLACEHOLDER });
      const owner = tokenOwners.get(check.pingToken)!;
      if (check.pingToken !== undefined && !pingToken.safeParse(check.pingToken).success)
        throw new NoEquivalent('its token is not 8 to 128 letters, digits, dashes or underscores');
      if (check.pingToken && owner !== check) throw new NoEquivalent(`it has the token of ${owner.what}`);
      noteChanges(report, check.what, check.changes);
      return { ...check, input };
    }),
  );
}

function vetChannel(channel: DraftChannel) {
  return {
    ...channel,
    input: vet(channelInput, { ...channel.fields, name: PLACEHOLDER, allowPrivate: true }),
  };
}

function vetMaintenance(entry: DraftMaintenance) {
  const input = vet(holdInput, {
    ...entry.fields,
    reason: asLine(entry.fields.reason ?? '', 500),
    scope: 'all',
  });
  if (!windowAt(input, now())) throw new NoEquivalent('it is over');
  return { ...entry, input };
}

function routeChannels(channels: ReturnType<typeof vetChannel>[], arranged: Arranged[], report: Report) {
  const servicesOf = servicesByKey(arranged, 'channels');
  const claim = uniqueNames(64, '-');
  return channels.flatMap(({ key, what, name, input, isDefault, changes }) =>
    carry<ChannelInput>(report.skipped, what, () => {
      const services = servicesOf(key);
      if (services.length === 0)
        throw new NoEquivalent(
          'no carried check is linked to it, and without links it would hear of everything',
        );
      noteChanges(report, what, changes);
      const plain = asChannelName(name) || input.kind;
      const wanted = isKeptForFile(plain) ? `${plain}-alerts` : plain;
      if (services.length === arranged.length && (isDefault || services.length > MOST_ROUTED_SERVICES)) {
        noteChanges(report, what, ['was linked to every check, and now hears of the whole project']);
        return { ...input, name: claim(wanted) };
      }
      const parts = Math.ceil(services.length / MOST_ROUTED_SERVICES);
      if (parts > 1) noteChanges(report, what, [`is ${parts} channels, each with a part of its services`]);
      return Array.from({ length: parts }, () => ({
        ...input,
        name: claim(wanted),
        services: services.splice(0, MOST_ROUTED_SERVICES),
      }));
    }),
  );
}

function scopeMaintenance(
  entries: ReturnType<typeof vetMaintenance>[],
  arranged: Arranged[],
  report: Report,
) {
  const servicesOf = servicesByKey(arranged, 'maintenance');
  let room = MOST_HOLDS;
  return entries.flatMap(({ key, what, input, coversAll, changes }) =>
    carry<HoldInput>(report.skipped, what, () => {
      const services = servicesOf(key);
      const isWidened = services.length === arranged.length && services.length > MOST_SEPARATE_WINDOWS;
      const windows: HoldInput[] =
        coversAll || isWidened ? [input] : services.map((name) => ({ ...input, scope: 'service', name }));
      if (windows.length === 0) throw new NoEquivalent('it covers no carried check');
      if (windows.length > room)
        throw new NoEquivalent(`it needs a window for each service, and a project has at most ${MOST_HOLDS}`);
      room -= windows.length;
      noteChanges(report, what, changes);
      if (isWidened) noteChanges(report, what, ['covered every check, and now covers the whole project']);
      return windows;
    }),
  );
}

/** Checks each entry by itself, so that a bad one costs no other, and gives all of them valid names. */
export function planImport(draft: Draft): Plan {
  const report: Report = { skipped: [...draft.skipped], changed: [...draft.changed] };
  const checks = vetChecks(draft, report);
  const channels = draft.channels.flatMap((each) => carry(report.skipped, each.what, () => vetChannel(each)));
  const maintenance = draft.maintenance.flatMap((each) =>
    carry(report.skipped, each.what, () => vetMaintenance(each)),
  );

  // A link to something that stays behind is no reason to break up a group.
  const channelKeys = new Set(channels.map(({ key }) => key));
  const maintenanceKeys = new Set(maintenance.map(({ key }) => key));
  const linked = checks.map((check) => ({
    ...check,
    channels: check.channels.filter((key) => channelKeys.has(key)),
    maintenance: check.maintenance.filter((key) => maintenanceKeys.has(key)),
  }));
  const unheard = linked.filter((check, at) => !check.channels.length && checks[at]!.channels.length);
  for (const { what } of unheard)
    noteChanges(report, what, ['alerts nobody: none of its channels was carried']);

  const arranged = arrange(linked, draft.shownGroups, report);
  return {
    services: arranged.map(({ service }) => service),
    checks: arranged.flatMap(({ service, checks: members }) => {
      const claim = uniqueNames(200);
      return members.map(({ input, name, pingToken }) => ({
        input: { ...input, service: service.name, name: claim(asLine(name, 200) || PLACEHOLDER) },
        ...(pingToken && { pingToken }),
      }));
    }),
    channels: routeChannels(channels, arranged, report),
    maintenance: scopeMaintenance(maintenance, arranged, report),
    statusPageTitle: asLine(draft.statusPageTitle ?? '', 80) || undefined,
    ...report,
  };
}
