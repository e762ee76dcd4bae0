interface Props {
  query: { isError: boolean; refetch: () => unknown };
}

export function Loading({ query }: Props) {
  if (!query.isError) return <p className="empty">Loading…</p>;

  return (
    <p className="empty" role="alert">
      The server did not answer. <button onClick={() => query.refetch()}>Try again</button>
    </p>
  );
}
