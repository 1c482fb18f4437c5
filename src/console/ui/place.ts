import type { LucideIcon } from 'lucide-react';

/** Somewhere that the sidebar and the command menu can go. */
export interface Place {
  to: string;
  label: string;
  icon: LucideIcon;
  section: string;
  preload?: () => void;
}
