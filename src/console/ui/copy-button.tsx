import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ComponentProps } from 'react';
import { IconButton } from './button.tsx';

export function CopyButton({
  label,
  text,
  ...props
}: ComponentProps<'button'> & { label: string; text: () => string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      {...props}
      label={copied ? 'Copied' : label}
      onClick={async () => setCopied(await copy(text()))}
    >
      {copied ? <Check className="text-ok" /> : <Copy />}
    </IconButton>
  );
}
