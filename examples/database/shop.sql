create table customers (
  id integer primary key,
  email text not null unique
);

create table orders (
  id text primary key,
  customer_id integer not null references customers,
  item text not null,
  euros integer not null,
  status text not null check (status in ('paid', 'shipped', 'cancelled'))
);

insert into customers values
  (1, 'one@shop.example'),
  (2, 'two@shop.example');

insert into orders values
  ('A-118', 1, 'teapot', 34, 'paid'),
  ('A-121', 1, 'mug', 9, 'shipped'),
  ('A-127', 2, 'kettle', 52, 'paid'),
  ('A-130', 2, 'tray', 15, 'cancelled');
