import { channelSchemas } from '@/lib/notify/input';

export const channelKinds = channelSchemas.map((schema) => {
  const kind = schema.shape.kind.value;
  const { title = kind, description } = schema.shape.kind.meta() ?? {};
  return { kind, title, description };
});
