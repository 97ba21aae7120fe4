import { storable } from '@/lib/platform/database/storable';
import { firstText, METHODS, type AttributeLookup } from './peer';

const LONGEST_NAME = 200;
/** What lies beyond could not be shown anyway. */
const LONGEST_READ = 1000;
const ID = '{id}';

const BARE_METHOD = /^(?:HTTPS? ?)?(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|QUERY)?$/i;
const QUERY = /(\/[^\s?#]*)[?#]\S*/;
const PATH = /^(?:\w+:\/\/[^/?#]*)?([^?#]*)/;
const PATHS = ['url.template', 'url.path', 'http.target', 'url.full', 'http.url'];

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const ADDRESS = /(?<![\w.+-])[\w.+-]+(?:@|%40)[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/gi;
const LONG_SEGMENT = /(?<=\/)[\w-]{16,}={0,2}(?=\/|$)/g;
const WORD = /\bv\d{1,2}(?:\.\d{1,2})*\b|%[\da-f]{2}|[a-z\d]+/gi;
const PLAIN_ID = /^\d+$|\d{4}|^(?=.*\d)(?:[\da-f]{7,}|[\dA-Z]{8,})$|^[\da-f]{16,}$/;
const SWITCH = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g;
const RUN_OF_IDS = /\{id\}(?:[-_.:,]?\{id\})+/g;

/** Words change between digits, small letters and capitals seldom; tokens do so all the time. */
function looksRandom(word: string): boolean {
  if (word.length < 8 || !/\d/.test(word)) return false;
  return (word.match(SWITCH)?.length ?? 0) >= Math.min(5, Math.max(3, word.length / 4));
}

/** `GET /users/42/orders/9f1c2ab7?page=2` becomes `GET /users/{id}/orders/{id}`. */
export function groupIds(name: string): string {
  const grouped = name
    .slice(0, LONGEST_READ)
    .replace(QUERY, '$1')
    .replace(UUID, ID)
    .replace(ADDRESS, ID)
    .replace(LONG_SEGMENT, (segment) => (/[A-Z]/.test(segment) && looksRandom(segment) ? ID : segment))
    .replace(WORD, (word) => (PLAIN_ID.test(word) || looksRandom(word) ? ID : word))
    .replace(RUN_OF_IDS, ID);
  return storable(grouped, LONGEST_NAME) || '(unnamed)';
}

/** The name from `http.route`, which needs no grouping; empty without one. */
export function routedName(name: string, attribute: AttributeLookup): string {
  const route = firstText(attribute, ['http.route']);
  const method = route && (firstText(attribute, METHODS) || /^[A-Z]+(?= |$)/.exec(name)?.[0]);
  return storable(method && !route.startsWith(`${method} `) ? `${method} ${route}` : route, LONGEST_NAME);
}

/** A name that is only an HTTP method gets the path. */
export function nameWithPath(name: string, attribute: AttributeLookup): string {
  const bare = BARE_METHOD.exec(name);
  const target = bare && firstText(attribute, PATHS);
  if (!target) return name;
  const path = PATH.exec(target)![1] || '/';
  return `${firstText(attribute, METHODS) || (bare[1]?.toUpperCase() ?? 'HTTP')} ${path}`;
}
