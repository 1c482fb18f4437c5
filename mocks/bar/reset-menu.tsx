import { RotateCcw } from 'lucide-react';
import { useNavigate } from 'react-router';
import { MenuItem } from '#console/ui/popover.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { BarMenu, DEMO_TOAST, postToDemo } from './bar-menu.tsx';

export function ResetMenu() {
  return (
    <BarMenu name="Reset" icon={RotateCcw}>
      <p className="px-2 py-1.5 text-xs text-ink-faint">This discards all your changes.</p>
      <ResetItem hint="Its requests, history and agents">Start the demo again</ResetItem>
      <ResetItem hint="To try a long queue" pending={10_000}>
        Start with 10,000 requests
      </ResetItem>
    </BarMenu>
  );
}

function ResetItem({ pending, ...item }: { pending?: number; hint: string; children: string }) {
  const navigate = useNavigate();
  function reset() {
    // What the address names is about to be gone.
    void navigate('/');
    showToast({ key: DEMO_TOAST, kind: 'busy', text: 'Resetting the demo…' });
    void postToDemo('reset', { pending });
  }
  return <MenuItem onClick={reset} {...item} />;
}
