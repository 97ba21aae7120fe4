import { readIfAllowed } from './files';

/** An Arm CPU gives no name, only its implementer and part. These are the ones common in servers and boards. */
const ARM_CORES: Record<string, string> = {
  '0x41 0xd03': 'Arm Cortex-A53',
  '0x41 0xd05': 'Arm Cortex-A55',
  '0x41 0xd07': 'Arm Cortex-A57',
  '0x41 0xd08': 'Arm Cortex-A72',
  '0x41 0xd0b': 'Arm Cortex-A76',
  '0x41 0xd0c': 'Arm Neoverse N1',
  '0x41 0xd40': 'Arm Neoverse V1',
  '0x41 0xd49': 'Arm Neoverse N2',
  '0x41 0xd4f': 'Arm Neoverse V2',
  '0xc0 0xac3': 'AmpereOne',
};

/** What makers leave in the fields that they do not fill. */
const FILLER =
  /to be filled|o\.e\.m|^(oem|default string|system (product name|manufacturer|name)|not (specified|applicable|available)|none|unknown|n\/a|all series|0123456789|\W*)$/i;

export function cpuModel(cpuinfo: string): string | null {
  const field = (key: string) =>
    new RegExp(`^${key}[ \\t]*: *(\\S.*)`, 'm').exec(cpuinfo)?.[1]?.trim().replace(/\s+/g, ' ');
  const part = field('CPU part');
  const armId = `${field('CPU implementer')} ${part}`;
  const named = ARM_CORES[armId] ?? field('model name') ?? field('cpu') ?? field('uarch');
  return named ?? (part ? `Arm ${armId}` : null);
}

export function instanceType(root: string): string | null {
  const [vendor, product] = ['sys_vendor', 'product_name'].map((field) => {
    const value = readIfAllowed(root, 'sys/class/dmi/id', field);
    return value && !FILLER.test(value) ? value : null;
  });
  if (!product) return null;
  // EC2's product is the type itself, such as m7g.large.
  return !vendor || vendor === 'Amazon EC2' || product.startsWith(vendor) ? product : `${vendor} ${product}`;
}
