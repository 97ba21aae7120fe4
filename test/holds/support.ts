import { holdInput } from '@/lib/holds/input';
import { readHolds } from '@/lib/holds/read';
import { addHold } from '@/lib/holds/save';
import { hostNames } from '@/lib/hosts/find';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { PROJECT } from '../checks/support';

export const hold = (kind, starts, ends, fields) =>
  transaction((tx) =>
    addHold(tx, PROJECT, kind, holdInput.parse({ scope: 'all', starts, ends, ...fields }), 'test', hostNames),
  );

export const coverOf = async (serviceId) =>
  (await readHolds(db(), [PROJECT], now())).covering(PROJECT, serviceId);
