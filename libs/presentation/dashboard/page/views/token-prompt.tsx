import { offerToken } from '../client';
import { ActionStatus } from '../components/states';
import { useAction } from '../state/action';
import { useTitle } from '../state/route';

export function TokenPrompt({ isLinkRefused }: { isLinkRefused: boolean }) {
  useTitle('Token');
  const action = useAction();
  function unlock(event: SubmitEvent): void {
    event.preventDefault();
    const token = new FormData(event.target as HTMLFormElement).get('token') as string;
    action.perform(async () => {
      if (!(await offerToken(token))) throw new Error("That is not this dashboard's token.");
    });
  }
  return (
    <form class="panel empty" onSubmit={unlock}>
      <h1>This dashboard needs its token</h1>
      <p>
        {isLinkRefused
          ? 'The token in that link is wrong, or is that of an earlier dashboard.'
          : 'This browser has none, or that of an earlier dashboard.'}{' '}
        Open the address that <code>isoline dashboard</code> printed, or enter the token here.
      </p>
      <div class="controls">
        <input name="token" type="password" aria-label="Token" required autofocus />
        <button class="primary">Unlock</button>
      </div>
      <ActionStatus action={action} />
    </form>
  );
}
