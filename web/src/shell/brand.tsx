import logo from './logo.svg';

export function Brand() {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <img src={logo} alt="" className="size-7" />
      Ensayo
    </span>
  );
}
