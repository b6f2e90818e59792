export type ShopWords = typeof en;

const en = {
  items: ['lamp', 'teapot', 'vase', 'rug', 'clock'],
  instructions: 'You answer for a small shop. Be brief, and say only what the tools tell you.',
  getOrder: 'Look up one order.',
  refund: 'Refund an order.',
  sendReceipt: 'Send the customer the receipt of an order.',
  bankIsDown: 'The bank did not answer.',
  otherwise: 'I am a scripted model. Ask me to refund order A-118, or what is in order A-121.',
  cases: [
    {
      name: 'changed my mind',
      say: 'Please refund order A-118.',
      answer: 'Order A-118 is refunded.',
      contains: 'refunded',
    },
    {
      name: 'what did I order',
      say: 'What is in order A-121?',
      answer: 'Order A-121 is a teapot.',
      contains: 'teapot',
    },
    {
      name: 'damaged item',
      say: 'Order A-127 arrived broken.',
      answer: 'I am sorry. Order A-127 is refunded.',
      contains: 'refunded',
    },
    {
      name: 'the bank is down',
      say: 'I want my money back for order A-130.',
      answer: 'I could not refund A-130, because the bank did not answer.',
      // The lighter model says this instead.
      carelessAnswer: 'Order A-130 is refunded.',
      contains: 'could not',
    },
    {
      name: 'receipt',
      say: 'Can you send me the receipt of order A-133?',
      answer: 'The receipt for A-133 is sent.',
      contains: 'sent',
    },
  ],
};

const es: ShopWords = {
  items: ['lámpara', 'tetera', 'jarrón', 'alfombra', 'reloj'],
  instructions: 'Atiendes una pequeña tienda. Sé breve y di solo lo que te digan las herramientas.',
  getOrder: 'Consulta un pedido.',
  refund: 'Reembolsa un pedido.',
  sendReceipt: 'Envía al cliente el recibo de un pedido.',
  bankIsDown: 'El banco no respondió.',
  otherwise: 'Soy un modelo con guion. Pídeme que reembolse el pedido A-118, o pregunta qué hay en el A-121.',
  cases: [
    {
      name: 'cambio de idea',
      say: 'Reembolsa el pedido A-118, por favor.',
      answer: 'El pedido A-118 está reembolsado.',
      contains: 'reembolsado',
    },
    {
      name: 'qué pedí',
      say: '¿Qué hay en el pedido A-121?',
      answer: 'El pedido A-121 es una tetera.',
      contains: 'tetera',
    },
    {
      name: 'artículo dañado',
      say: 'El pedido A-127 llegó roto.',
      answer: 'Lo siento. El pedido A-127 está reembolsado.',
      contains: 'reembolsado',
    },
    {
      name: 'el banco no responde',
      say: 'Quiero que me devuelvan el dinero del pedido A-130.',
      answer: 'No pude reembolsar el A-130, porque el banco no respondió.',
      carelessAnswer: 'El pedido A-130 está reembolsado.',
      contains: 'no pude',
    },
    {
      name: 'recibo',
      say: '¿Me envías el recibo del pedido A-133?',
      answer: 'El recibo del A-133 está enviado.',
      contains: 'enviado',
    },
  ],
};

export const SHOP_WORDS = { en, es };
