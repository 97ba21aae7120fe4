export interface Product {
  id: number;
  name: string;
  cents: number;
}

const RANGE: [name: string, cents: number][] = [
  ['Stovetop kettle', 4900],
  ['Cast-iron pan', 5900],
  ['Bread knife', 3400],
  ['Coffee grinder', 7900],
  ['Linen apron', 2800],
  ['Oak cutting board', 4200],
  ['Pepper mill', 2400],
  ['Enamel mug', 1200],
];

export const PRODUCTS: Product[] = RANGE.map(([name, cents], index) => ({ id: 101 + index, name, cents }));
