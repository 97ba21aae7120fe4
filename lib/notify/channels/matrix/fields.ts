import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { allowPrivate, serverUrl, token } from '../fields';

export const matrixFields = z.strictObject({
  kind: z.literal('matrix').meta({
    title: 'Matrix',
    description:
      "Give the access token of an account that has joined the room. The room's id is in its advanced settings.",
  }),
  url: serverUrl.meta({ title: 'Homeserver URL', placeholder: 'https://matrix.acme.test' }),
  secret: token.meta({ title: 'Access token', widget: 'password' }),
  room: line(255)
    .regex(/^!\S+$/, "must be the room's id, which starts with !")
    .meta({ title: 'Room id', placeholder: '!abcdef:acme.test' }),
  allowPrivate,
});
export type MatrixFields = z.output<typeof matrixFields>;
