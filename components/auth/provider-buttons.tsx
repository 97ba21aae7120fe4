import { Button } from '@/components/ui/button';

interface ProviderButtonsProps {
  providers: { name: string; url: string }[];
  next: string;
  isOnlyWay: boolean;
}

export function ProviderButtons({ providers, next, isOnlyWay }: ProviderButtonsProps) {
  return providers.map(({ name, url }, index) => (
    <Button key={url} asChild variant={isOnlyWay && index === 0 ? 'primary' : 'secondary'}>
      <a href={`${url}?${new URLSearchParams({ next })}`}>
        <span className="truncate">Sign in with {name}</span>
      </a>
    </Button>
  ));
}
