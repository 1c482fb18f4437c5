// The baseline: the least that React, a router and a query cache can do to list 30 rows.
import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Route, Routes } from 'react-router';

function List() {
  const { data = [] } = useQuery({
    queryKey: ['rows'],
    queryFn: async () => (await fetch('/rows.json')).json() as Promise<{ id: string; name: string }[]>,
  });
  return (
    <ul>
      {data.map(({ id, name }) => (
        <li key={id} data-approval-id={id}>
          <Link to={`/${id}`}>{name}</Link>
        </li>
      ))}
    </ul>
  );
}

createRoot(document.body).render(
  <QueryClientProvider client={new QueryClient()}>
    <BrowserRouter>
      <Routes>
        <Route path="*" element={<List />} />
      </Routes>
    </BrowserRouter>
  </QueryClientProvider>,
);
