openapi: 3.1.0
info:
  title: Doorbuster
  version: 0.1.0
  description: |
    Flash sales that never oversell. A buyer asks for an **entry**, posts to the **purchase URL** in it, polls the
    **order** until it is `PENDING_PAYMENT`, then starts a **payment**. Outside sales, a buyer fills a **cart** and
    checks it out into the same kind of order.

    - Ids are opaque strings. Money is an integer of minor units, tax included, in the shop's one currency.
    - Times are RFC 3339 and need an offset; answers are in UTC. A window includes its start and excludes its end.
    - Unknown request fields are refused, except in webhooks. Tolerate unknown response fields, statuses and codes.
    - The admins' lists of orders, payments and refunds also refuse an unknown query parameter.
    - Errors are RFC 9457 problem documents: branch on `code`, show `detail`. A body may have 256 KiB.
    - Every answer has an `X-Request-Id`, which a problem repeats as `requestId`. Send your own, of 1 to 64 of
      `A-Z a-z 0-9 . _ : -`, and it is kept; any other is replaced.
    - After a 429 or 503, wait for `Retry-After` seconds and repeat the request with the same `Idempotency-Key`.
    - Lists are newest first. Pass `nextCursor` as `cursor` until it is null; a filtered or very large page may be short before that.
servers:
  - url: /api/v1
security:
  - bearer: []
tags:
  - {name: Catalogue, description: Public; no token needed.}
  - {name: Buying, description: From the entry to the payment.}
  - {name: Cart, description: 'One cart for each buyer or guest, the same on every device. Answers are never cached.'}
  - {name: Payment provider, description: Called by the payment providers and by the shop's own payment backend.}
  - {name: Admin products, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin sales, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin promotions, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin shipping, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin orders, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin events, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Admin limits, description: 'Needs the role `admin`; `viewer` may read.'}
  - {name: Sandbox, description: A stand-in login and checkout. These routes exist in demo mode only.}

paths:
  /time:
    get:
      tags: [Catalogue]
      operationId: getTime
      summary: The server's clock, for countdowns
      security: []
      responses:
        '200':
          description: Never cached.
          content: {application/json: {schema: {$ref: '#/components/schemas/ServerTime'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /storefront:
    get:
      tags: [Catalogue]
      operationId: getStorefrontSettings
      summary: The shop's name and currency, how its pages sign people in, and how buyers can pay
      security: []
      responses:
        '200':
          description: The settings.
          content: {application/json: {schema: {$ref: '#/components/schemas/StorefrontSettings'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /products:
    get:
      tags: [Catalogue]
      operationId: listProducts
      summary: List or search active products
      security: []
      parameters:
        - {$ref: '#/components/parameters/ProductWords'}
        - {$ref: '#/components/parameters/Category'}
        - {$ref: '#/components/parameters/Group'}
        - {$ref: '#/components/parameters/Grouped'}
        - {$ref: '#/components/parameters/ProductSort'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/ProductPage'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /products/{sku}:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    get:
      tags: [Catalogue]
      operationId: getProduct
      summary: Read an active product
      security: []
      responses:
        '200':
          description: The product.
          content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /categories:
    get:
      tags: [Catalogue]
      operationId: listCategories
      summary: The categories of the active products
      security: []
      parameters: [{$ref: '#/components/parameters/Grouped'}]
      responses:
        '200':
          description: The 1,000 largest, by name.
          content: {application/json: {schema: {$ref: '#/components/schemas/Categories'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /images/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Catalogue]
      operationId: getImage
      summary: An uploaded picture
      security: []
      parameters:
        - {name: width, in: query, description: 'The longer side, in pixels. The largest if left out. No picture is enlarged.', schema: {enum: [160, 480, 1200]}}
      responses:
        '200':
          description: The picture. It never changes, so it may be cached for ever.
          content: {image/jpeg: {}, image/png: {}}
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales:
    get:
      tags: [Catalogue]
      operationId: listSales
      summary: List sales
      security: []
      parameters:
        - {name: ended, in: query, description: '`false` leaves out the sales that have ended, and `true` all others.', schema: {type: boolean}}
        - {name: campaign, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/SaleState'}}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: One page, up to a second old.
          content: {application/json: {schema: {$ref: '#/components/schemas/SalePage'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Catalogue]
      operationId: getSale
      summary: Read a sale
      security: []
      responses:
        '200':
          description: The sale, up to a second old.
          content: {application/json: {schema: {$ref: '#/components/schemas/Sale'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /sales/{id}/entry:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Buying]
      operationId: enterSale
      summary: Get a purchase URL, or a ticket for a draw or a queue
      description: >-
        Not to be had before the start, except by members during `earlyAccess`, and in a queue from `queueOpensAt` on. A buyer
        who has a claim or a ticket always gets an answer, without a new proof of work, so that a request can be repeated.
        A sale without defences does not read the body.
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/EntryForm'}}}
      responses:
        '200':
          description: A URL for this buyer and sale only, valid for 10 minutes.
          content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}
        '202':
          description: >-
            In a draw or a queue. A buyer gets the same ticket each time, and the first choice stands. In a queue, a buyer who
            has left it, or whose order has lapsed, gets a new ticket at the back.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}
        '403': {$ref: '#/components/responses/NotAdmitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `NOT_STARTED`, `PAUSED`, `ENDED`, or `SOLD_OUT` (units may come back). In a draw, `ENDED` from `drawAt` on,
            and for any ticket `LIMIT_REACHED`, `HOUSEHOLD_LIMIT_REACHED`, `LINE_FULL` or `REJOINED_TOO_OFTEN`.
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Buying]
      operationId: changeTicket
      summary: Wait for another item or quantity, at the back of the line
      description: >-
        In a queue or a waiting list. The buyer gets a new ticket, and keeps the old one if that is refused. Before a queue's
        start a change costs nothing. Asking for what the ticket already has changes nothing.
      parameters: [{$ref: '#/components/parameters/ShownTicket'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TicketChoice'}}}
      responses:
        '200':
          description: The buyer's ticket.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `NO_WAITING_LIST`, `NOT_WAITING`, `ALREADY_SERVED`, or what a new ticket would be refused for: `NOT_SOLD_OUT`,
            `NOT_STARTED`, `PAUSED`, `ENDED`, `LIMIT_REACHED`, `HOUSEHOLD_LIMIT_REACHED`, `LINE_FULL` or `REJOINED_TOO_OFTEN`.
        '412': {$ref: '#/components/responses/TicketHasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Buying]
      operationId: leaveLine
      summary: Leave a queue or a waiting list
      parameters: [{$ref: '#/components/parameters/ShownTicket'}]
      responses:
        '204': {description: The buyer does not wait any more.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NO_WAITING_LIST`, or `ALREADY_SERVED` if the ticket has become an order.'
        '412': {$ref: '#/components/responses/TicketHasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/queue:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Catalogue]
      operationId: getQueue
      summary: How far a queue has come
      security: []
      responses:
        '200':
          description: The same for everyone, and up to a second old.
          content: {application/json: {schema: {$ref: '#/components/schemas/Queue'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/waitlist:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Buying]
      operationId: joinWaitingList
      summary: Wait for a sold-out item
      description: A unit that comes back becomes an order of the first in line. Poll `/sales/{id}/me`. In a queue, this joins the queue.
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/EntryForm'}}}
      responses:
        '202':
          description: A buyer has one ticket at a time, and the first choice stands. One who has left, or whose order has lapsed, gets a new one.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}
        '403': {$ref: '#/components/responses/NotAdmitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NO_WAITING_LIST`, `NOT_SOLD_OUT`, `NOT_STARTED`, `PAUSED`, `ENDED`, `LIMIT_REACHED`, `HOUSEHOLD_LIMIT_REACHED`, `LINE_FULL` or `REJOINED_TOO_OFTEN`.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/challenge:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Buying]
      operationId: getChallenge
      summary: Get a proof of work to solve
      description: For this buyer and sale, and one entry. Also before the start; valid until 10 minutes after the buyer's own start, or after now.
      responses:
        '200':
          description: In ALTCHA's SHA-256 format.
          content: {application/json: {schema: {$ref: '#/components/schemas/Challenge'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/me:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Buying]
      operationId: getStanding
      summary: What has become of the buyer in a sale
      parameters:
        - {name: sku, in: query, description: 'With `NONE` or `WON`, the `reason` then says what one more unit of this item would be refused for.', schema: {$ref: '#/components/schemas/Sku'}}
      responses:
        '200':
          description: Never cached.
          content: {application/json: {schema: {$ref: '#/components/schemas/Standing'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/draw:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Catalogue]
      operationId: getDraw
      summary: What it takes to check a draw, or the shuffle of a queue
      security: []
      parameters:
        - {name: tickets, in: query, description: '`false` leaves out the two lists.', schema: {type: boolean, default: true}}
      responses:
        '200':
          description: What is known so far.
          content: {application/json: {schema: {$ref: '#/components/schemas/Draw'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sales/{id}/purchases/{entry}:
    parameters:
      - {$ref: '#/components/parameters/Id'}
      - {name: entry, in: path, required: true, schema: {type: string}}
    post:
      tags: [Buying]
      operationId: purchase
      summary: Claim units
      description: >-
        Post to the entry's `purchaseUrl` as it came; do not build this path. A winner's repeat gets the same order,
        also after the sale has sold out or ended. A cancelled or expired order frees its buyer's limit within 2 s.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Purchase'}}}
      responses:
        '202':
          description: The units are the buyer's. Poll the order until it leaves `QUEUED`.
          content: {application/json: {schema: {$ref: '#/components/schemas/Claim'}}}
        '403':
          $ref: '#/components/responses/Refusal'
          description: '`INVALID_ENTRY`: the URL has expired or is for another buyer or sale. Get a new entry. `NOT_ELIGIBLE`, `BLOCKED`, or `FORBIDDEN` for a guest.'
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_STARTED`, `PAUSED`, `ENDED`, `SOLD_OUT`, `NOT_ENOUGH_LEFT` (ask for fewer), `LIMIT_REACHED` or `HOUSEHOLD_LIMIT_REACHED`.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /tickets:
    get:
      tags: [Buying]
      operationId: listTickets
      summary: List the caller's tickets, those of the newest sales first
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page, of 100 at most.
          content: {application/json: {schema: {$ref: '#/components/schemas/TicketPage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders:
    get:
      tags: [Buying]
      operationId: listOrders
      summary: List the caller's orders
      description: An order appears here once it has left `QUEUED`.
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/OrderPage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Buying]
      operationId: getOrder
      summary: Read or poll an order
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Buying]
      operationId: cancelOrder
      summary: Cancel an unpaid order
      description: >-
        Its units go back on sale and its uses of promotions are freed. Also succeeds when the order is already
        cancelled or expired.
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/NotCancellable'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders/{id}/shipping-address:
    parameters: [{$ref: '#/components/parameters/Id'}]
    put:
      tags: [Buying]
      operationId: setShippingAddress
      summary: Set the shipping address
      description: >-
        Until the order is paid; after that once, if it has none. If the order has a shipping profile, its first address
        and each change of country set the fee anew, so show the answer's `total` before the buyer pays. An order whose
        total is then 0 becomes `PAID`. An admin's request is handled as by `PUT /admin/orders/{id}/shipping-address`.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Address'}}}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_READY` while the order is `QUEUED`, `NOT_SHIPPED_THERE`, `ALREADY_PAID`, or `NOT_PAYABLE` if it has ended unpaid.'
        '412':
          $ref: '#/components/responses/HasChanged'
          description: '`PRECONDITION_FAILED`, only for an admin. A buyer''s `If-Match` is ignored.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders/{id}/payments:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Buying]
      operationId: startPayment
      summary: Start one payment attempt
      description: >-
        An order has one open payment at a provider. A start with the same body gets that payment again, and any other
        replaces it. A rehearsal's order never reaches a provider, whatever the `method`.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/PaymentRequest'}}}
      responses:
        '201':
          description: Show `qrCode` if there is one, or else send the buyer to `payUrl`. Then poll the order.
          content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `NOT_PAYABLE` unless the order is `PENDING_PAYMENT` with under 100 attempts; at a provider also once its
            deadline has passed, or if a start with another body has replaced this key's payment. `ADDRESS_REQUIRED`, or
            `PRICE_CHANGED` if the key was used before a new address changed the total. `METHOD_NOT_OFFERED` if the
            shop has no keys for the method, or the method does not take the order's currency. `PROVIDER_REFUSED` if the
            provider will not take this payment, for instance because the amount is too small.
        '429':
          $ref: '#/components/responses/Refusal'
          description: >-
            `PROVIDER_BUSY`: the buyer is in line for the provider, and keeps their place. Repeat the request after the
            time in Retry-After. The order's deadline moves on by the wait. Otherwise `RATE_LIMITED`, as on any route.
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /orders/{id}/payments/check:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Buying]
      operationId: checkPayment
      summary: Ask the provider whether the order has been paid
      description: >-
        Call it when the buyer comes back from the provider. It waits up to 5 s for the provider's answer, and does
        nothing for an order that has no open payment there. A payment's first three checks go ahead of buyers in line.
      responses:
        '200':
          description: The order, as it is after the answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /guest-tokens:
    post:
      tags: [Cart]
      operationId: createGuestToken
      summary: Get a token for a shopper who has not signed in
      description: It is a bearer token for the cart's routes, except merge and checkout. Anywhere else it gets 403.
      security: []
      responses:
        '201':
          description: A new guest, with an empty cart.
          content: {application/json: {schema: {$ref: '#/components/schemas/GuestToken'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart:
    get:
      tags: [Cart]
      operationId: getCart
      summary: Read the caller's cart, priced
      description: A change to a product or promotion shows within 2 s.
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/events:
    get:
      tags: [Cart]
      operationId: followCart
      summary: Follow the changes that other devices make
      description: An eleventh stream of a cart on one instance ends its oldest. An instance that is full answers 503.
      responses:
        '200':
          description: >-
            Server-sent events named `cart`: `id` is the version and `data` the priced cart, on one line. The first
            comes at once. Every 10 s comes a comment or, if only a price or availability has changed, the same version
            again. The stream ends after 5 minutes; open a new one.
          content: {text/event-stream: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/items:
    post:
      tags: [Cart]
      operationId: addToCart
      summary: Add units, and select their line
      description: >-
        Reserves nothing. A cart has at most 200 lines and a line 999 units; more is a 400 that names `lines` or
        `quantity`.
      parameters:
        - name: Idempotency-Key
          in: header
          description: With a key, a repeat adds nothing and gives the cart as it is now.
          schema: {type: string, minLength: 1, maxLength: 128}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CartAddition'}}}
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: there is no such product.'
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `INSUFFICIENT_STOCK` or `LIMIT_REACHED` for the line's new quantity, `NOT_FOR_SALE` if the product is inactive or `saleOnly`,
            or `MERGING` while a guest's cart is being merged.
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/items/{sku}:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    patch:
      tags: [Cart]
      operationId: changeCartLine
      summary: Set a line's quantity, or select or unselect it
      parameters: [{$ref: '#/components/parameters/IfMatch'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CartLineChange'}}}
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: the cart has no such line.'
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `INSUFFICIENT_STOCK`, `LIMIT_REACHED` or `NOT_FOR_SALE` to raise the quantity, or `MERGING` while a guest's
            cart is being merged.
        '412': {$ref: '#/components/responses/CartHasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Cart]
      operationId: removeCartLine
      summary: Remove a line
      description: Also succeeds when the cart has no such line.
      parameters: [{$ref: '#/components/parameters/IfMatch'}]
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '409': {$ref: '#/components/responses/Merging'}
        '412': {$ref: '#/components/responses/CartHasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/coupons/{code}:
    parameters:
      - {name: code, in: path, required: true, description: 'Case, outer spaces, full-width forms and invisible characters are ignored.', schema: {type: string}}
    put:
      tags: [Cart]
      operationId: enterCoupon
      summary: Enter a coupon code
      description: >-
        One that is spent or does not fit the cart is taken too, and shows in `notApplied`. A cart has at most 20;
        more is a 400 that names `coupons`. They stay in the cart after a checkout. A single-use code replaces another
        of the same promotion, unless it is itself used up.
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: no promotion has this code.'
        '409': {$ref: '#/components/responses/Merging'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Cart]
      operationId: removeCoupon
      summary: Take a coupon code out
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: neither the cart nor any promotion has this code.'
        '409': {$ref: '#/components/responses/Merging'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/merge:
    post:
      tags: [Cart]
      operationId: mergeGuestCart
      summary: Move a guest's cart into the caller's
      description: >-
        Sums the quantities, whatever the stock, and empties the guest's cart; a repeat adds nothing. A merge that would
        pass a limit of the cart is a 400 and changes neither cart, unless `trim` is set.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CartMerge'}}}
      responses:
        '200': {$ref: '#/components/responses/Cart'}
        '409': {$ref: '#/components/responses/Merging'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/quote:
    post:
      tags: [Cart]
      operationId: quoteCart
      summary: Price the cart with shipping, as a checkout would
      description: >-
        Changes nothing. Pass the answer's `total` to the checkout as `expectedTotal`, and its `version` as `If-Match`.
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/QuoteRequest'}}}
      responses:
        '200':
          description: The priced cart, with `charges` and `requiresAddress`. Its `total` includes the charges.
          content: {application/json: {schema: {$ref: '#/components/schemas/Cart'}}}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `NOT_SHIPPED_THERE`: the profile of the line `sku` has no rate for the country.
        default: {$ref: '#/components/responses/AnyRoute'}
  /cart/checkout:
    post:
      tags: [Cart]
      operationId: checkOut
      summary: Order the selected lines
      description: >-
        Prices the cart anew, then reserves all of its selected lines and uses of promotions, or none. Those lines leave
        the cart. Two devices that check out one cart make one order, whatever their keys. The repeat of a success
        gets its order, although the cart's version has risen.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}, {$ref: '#/components/parameters/IfMatch'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Checkout'}}}
      responses:
        '201':
          description: The order is stored, as `PENDING_PAYMENT`, or as `PAID` if its total is 0.
          content: {application/json: {schema: {$ref: '#/components/schemas/Claim'}}}
        '409':
          $ref: '#/components/responses/Refusal'
          description: |
            | Code | Meaning |
            |---|---|
            | `EMPTY_CART` | No line is selected |
            | `NOT_FOR_SALE` | A selected line is `UNAVAILABLE` |
            | `PROMOTION_EXHAUSTED` | `expectedTotal` counted on a promotion whose uses are gone |
            | `PRICE_CHANGED` | The total is not `expectedTotal`; show the cart again |
            | `INSUFFICIENT_STOCK` | A selected line has more units than are available |
            | `LIMIT_REACHED` | With their earlier orders, the buyer would pass a product's `perBuyerLimit` |
            | `ADDRESS_REQUIRED` | A selected line has a shipping profile, and `shippingAddress` is missing |
            | `NOT_SHIPPED_THERE` | A selected line's profile has no rate for the country |
        '412': {$ref: '#/components/responses/CartHasChanged'}
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /webhooks/payments:
    post:
      tags: [Payment provider]
      operationId: reportPayment
      summary: Report how a payment or refund ended
      description: >-
        Signed as Standard Webhooks says, at most 5 minutes ago. A success is known by its `paymentId`, so repeats change
        nothing. One that cannot pay its order (late, second payment, wrong amount or currency, unknown order) becomes
        one refund due, of the amount received, and an unpaid order stays payable.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}, description: Unix seconds.}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PaymentEvent'}}}
      responses:
        '200':
          description: Recorded, now or earlier.
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: a refund event names no known refund.'
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_REFUNDABLE`: `refund.failed` names a refund that Doorbuster is paying, or has paid, through a provider.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /webhooks/stripe:
    post:
      tags: [Payment provider]
      operationId: receiveStripeNotice
      summary: Take a notice from Stripe
      description: An event, signed in the header `Stripe-Signature`.
      security: []
      requestBody:
        required: true
        content: {application/json: {}}
      responses:
        '200': {description: 'Recorded, or of no concern to this shop.'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: the shop has set no keys for Stripe.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /webhooks/alipay:
    post:
      tags: [Payment provider]
      operationId: receiveAlipayNotice
      summary: Take a notice from Alipay
      description: A form, signed in its field `sign`.
      security: []
      requestBody:
        required: true
        content: {application/x-www-form-urlencoded: {}}
      responses:
        '200':
          description: The text `success`. The notice is recorded, or of no concern to this shop.
          content: {text/plain: {}}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: the shop has set no keys for Alipay.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /webhooks/wechat-pay:
    post:
      tags: [Payment provider]
      operationId: receiveWechatPayNotice
      summary: Take a notice from WeChat Pay
      description: Encrypted, and signed in the header `Wechatpay-Signature`.
      security: []
      requestBody:
        required: true
        content: {application/json: {}}
      responses:
        '204': {description: 'Recorded, or of no concern to this shop.'}
        '404':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_FOUND`: the shop has set no keys for WeChat Pay.'
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/products:
    get:
      tags: [Admin products]
      operationId: listAllProducts
      summary: List, search or export all products, inactive ones too, with their stock
      description: 'With `Accept: text/csv`, the answer is the whole catalogue, as a file that imports back unchanged.'
      parameters:
        - {$ref: '#/components/parameters/ProductWords'}
        - {$ref: '#/components/parameters/Category'}
        - {$ref: '#/components/parameters/Group'}
        - {$ref: '#/components/parameters/Grouped'}
        - {$ref: '#/components/parameters/ProductSort'}
        - {name: active, in: query, schema: {type: boolean}}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/ProductPage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/categories:
    get:
      tags: [Admin products]
      operationId: listAllCategories
      summary: The categories of all products, inactive ones too
      responses:
        '200':
          description: The 1,000 largest, by name.
          content: {application/json: {schema: {$ref: '#/components/schemas/Categories'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/images:
    post:
      tags: [Admin products]
      operationId: uploadImage
      summary: Upload a picture
      description: The same file gives the same `url` again.
      requestBody:
        required: true
        description: The file itself. Its bytes say what it is.
        content: {image/png: {}, image/jpeg: {}, image/webp: {}}
      responses:
        '201':
          description: Stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Image'}}}
        '413':
          $ref: '#/components/responses/Refusal'
          description: '`TOO_LARGE`: over 10 MiB, over 52 million pixels (13 million for a WebP), or over 16,384 on a side.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/shop:
    get:
      tags: [Admin products]
      operationId: getShop
      summary: The shop's name, logo and links, and the hosts of its pictures
      responses:
        '200':
          description: The settings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Shop'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin products]
      operationId: saveShop
      summary: Replace them
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Shop'}}}
      responses:
        '200':
          description: The settings. Every gateway has them within a few seconds.
          content: {application/json: {schema: {$ref: '#/components/schemas/Shop'}}}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/products/import:
    post:
      tags: [Admin products]
      operationId: importProducts
      summary: Import products and stock from a CSV or xlsx file
      description: All or nothing, unless `skipErrors` is set. docs/importing.md has the columns, the dialects and the limits.
      parameters:
        - {name: dryRun, in: query, description: Answers the same and changes nothing., schema: {type: boolean, default: false}}
        - {name: skipErrors, in: query, description: Imports the good rows and lists the others., schema: {type: boolean, default: false}}
        - name: map
          in: query
          description: >-
            Says which field a column feeds, as `FIELD:HEADING` or `FIELD:#NUMBER`, once for each column: `price:Retail`, `sku:#3`.
            The field `ignore` leaves a column unread. The other columns are read as they would be without it.
          schema: {type: array, maxItems: 100, items: {type: string}}
        - name: report
          in: query
          description: '`errors` changes nothing, and answers with a CSV file of the bad rows and their reasons.'
          schema: {enum: [errors]}
        - {name: sheet, in: query, description: Needed where several sheets list products., schema: {type: string}}
        - name: Idempotency-Key
          in: header
          description: Optional. Without one, a file with `stockDelta` counts each time it is sent.
          schema: {type: string, minLength: 1, maxLength: 128}
      requestBody:
        required: true
        description: The file itself. Its bytes say what it is; of the media type, only `charset` is read.
        content:
          text/csv: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        '200':
          description: Imported, or with `dryRun`, fit to be.
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportResult'}}, text/csv: {}}
        '400':
          description: '`INVALID_REQUEST`: nothing was changed. Where the file is at fault, `errors` says how.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/ImportProblem'}}}
        '413':
          $ref: '#/components/responses/Refusal'
          description: '`TOO_LARGE`: over 64 MiB, over 200,000 rows, or an xlsx file that unpacks to over 256 MiB.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/products/{sku}:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    get:
      tags: [Admin products]
      operationId: getAnyProduct
      summary: A product, active or not, with its stock
      responses:
        '200':
          description: The product.
          content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin products]
      operationId: saveProduct
      summary: Create or replace a product
      description: Never touches stock.
      parameters:
        - {$ref: '#/components/parameters/IfMatchTag'}
        - {name: If-None-Match, in: header, description: 'With `*`, the answer is `412` if the product exists.', schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ProductDraft'}}}
      responses:
        '200':
          description: Replaced.
          content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}
        '201':
          description: Created, with no stock.
          content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/products/{sku}/adjustments:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    post:
      tags: [Admin products]
      operationId: adjustStock
      summary: Add or remove available units
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/StockAdjustment'}}}
      responses:
        '200':
          description: The stock now.
          content: {application/json: {schema: {$ref: '#/components/schemas/Stock'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`INSUFFICIENT_STOCK`: `available` would fall below 0.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/products/{sku}/stock:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    get:
      tags: [Admin products]
      operationId: getStock
      summary: Where a product's units are
      responses:
        '200':
          description: The stock now.
          content: {application/json: {schema: {$ref: '#/components/schemas/Stock'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/products/{sku}/movements:
    parameters: [{$ref: '#/components/parameters/Sku'}]
    get:
      tags: [Admin products]
      operationId: listMovements
      summary: The stock journal
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/MovementPage'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/sales:
    get:
      tags: [Admin sales]
      operationId: adminListSales
      summary: List sales, uncached
      parameters:
        - {name: sku, in: query, description: Only the sales that have this product., schema: {$ref: '#/components/schemas/Sku'}}
        - {name: ended, in: query, description: '`false` leaves out the sales that have ended, and `true` all others.', schema: {type: boolean}}
        - {name: campaign, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/SaleState'}}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/SalePage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
    post:
      tags: [Admin sales]
      operationId: createSale
      summary: Create a sale
      description: Moves each item's quantity from the product's `available` to `allocated`, all or nothing.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SaleDraft'}}}
      responses:
        '201': {$ref: '#/components/responses/Sale'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`INSUFFICIENT_STOCK`: a product has too few available units.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin sales]
      operationId: adminGetSale
      summary: Read a sale, uncached
      description: The `ETag` covers what a `PATCH` can change. Selling units or pausing the sale leaves it as it is.
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    patch:
      tags: [Admin sales]
      operationId: editSale
      summary: Change a sale
      description: >-
        Fields that are left out stay as they are. `items` replaces all items, and moves the difference in units. Everything can
        change until 1 s before the sale opens, and in a queue until its first ticket. After that, `ordersPerSecond` can still
        change, and `startsAt` and `endsAt` can be moved until 1 s before they are reached.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SaleTerms'}}}
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`ALREADY_STARTED`, `ENDED`, or `INSUFFICIENT_STOCK`.'
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/pause:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: pauseSale
      summary: Stop new claims for now
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: 'The sale has `ENDED`.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/resume:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: resumeSale
      summary: Take claims again after a pause
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: 'The sale has `ENDED`.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/end:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: endSale
      summary: Stop new claims for good
      description: Accepted claims still become orders. Then the sale settles and its unsold units return to the products.
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/adjustments:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: adjustSale
      summary: Raise or lower an item's quantity
      description: Lowering never takes units that a buyer has claimed.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SaleAdjustment'}}}
      responses:
        '200': {$ref: '#/components/responses/Sale'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`INSUFFICIENT_STOCK` to raise it, `NOT_ENOUGH_LEFT` to lower it, or the sale has `ENDED`.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/extend-payments:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: extendPayments
      summary: Move the deadline of every unpaid order
      description: For when the payment provider is down. Orders that are stored later get the sale's usual window.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Extension'}}}
      responses:
        '200':
          description: How many orders have more time.
          content: {application/json: {schema: {$ref: '#/components/schemas/Extended'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/statement:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin sales]
      operationId: getStatement
      summary: A sale's units and money
      responses:
        '200':
          description: The figures at one instant.
          content: {application/json: {schema: {$ref: '#/components/schemas/Statement'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/beacon:
    parameters: [{$ref: '#/components/parameters/Id'}]
    put:
      tags: [Admin sales]
      operationId: setBeacon
      summary: Give a draw the value of its outside source
      description: Once, after the entries have closed. The draw then goes ahead.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Beacon'}}}
      responses:
        '200':
          description: The draw, without its lists.
          content: {application/json: {schema: {$ref: '#/components/schemas/Draw'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NO_BEACON`: the draw names no source. `ENTRIES_OPEN`, `BEACON_SET` to another value, or `ENDED`.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/funnel:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin sales]
      operationId: getFunnel
      summary: Where a sale's buyers have ended up
      responses:
        '200':
          description: The refusals are about a second behind.
          content: {application/json: {schema: {$ref: '#/components/schemas/Funnel'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/audit:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin sales]
      operationId: auditSale
      summary: Account for every unit of a sale
      responses:
        '200':
          description: The counts now.
          content: {application/json: {schema: {$ref: '#/components/schemas/Audit'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/sales/{id}/rebuild:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin sales]
      operationId: rebuildGate
      summary: Build the sale's gate in Redis anew from MySQL
      description: Queued purchases are kept. New ones get 503 for 3 s.
      responses:
        '200':
          description: The audit afterwards.
          content: {application/json: {schema: {$ref: '#/components/schemas/Audit'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/campaigns/pause:
    post:
      tags: [Admin sales]
      operationId: pauseCampaign
      summary: Pause every sale of a campaign that has not ended
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Campaign'}}}
      responses:
        '200':
          description: Those sales, the soonest first. All change, and up to 1,000 or about 16 MiB are listed.
          content: {application/json: {schema: {$ref: '#/components/schemas/CampaignSales'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/campaigns/resume:
    post:
      tags: [Admin sales]
      operationId: resumeCampaign
      summary: Resume every sale of a campaign that has not ended
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Campaign'}}}
      responses:
        '200':
          description: Those sales, the soonest first. All change, and up to 1,000 or about 16 MiB are listed.
          content: {application/json: {schema: {$ref: '#/components/schemas/CampaignSales'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/promotions:
    get:
      tags: [Admin promotions]
      operationId: listPromotions
      summary: List promotions
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/PromotionPage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
    post:
      tags: [Admin promotions]
      operationId: createPromotion
      summary: Create a promotion
      description: It shows in carts within 2 s, and counts at checkout at once. Orders of a sale get no promotions.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PromotionTerms'}}}
      responses:
        '201': {$ref: '#/components/responses/Promotion'}
        '409': {$ref: '#/components/responses/CodeTaken'}
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/promotions/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin promotions]
      operationId: getPromotion
      summary: Read a promotion
      responses:
        '200': {$ref: '#/components/responses/Promotion'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin promotions]
      operationId: replacePromotion
      summary: Replace a promotion's terms
      description: Its uses and its age stay.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PromotionTerms'}}}
      responses:
        '200': {$ref: '#/components/responses/Promotion'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/CodeTaken'}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Admin promotions]
      operationId: deletePromotion
      summary: Delete a promotion
      description: Answers with the promotion as it was. Orders keep their discounts, and its code is free again.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      responses:
        '200': {$ref: '#/components/responses/Promotion'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/promotions/{id}/codes:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin promotions]
      operationId: generateCodes
      summary: Generate single-use codes
      description: >-
        All or none. Each code is good for one order, and is free again if that order is cancelled or expires.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CodeRequest'}}}
      responses:
        '201':
          description: The codes are stored. `GET` lists them.
          content: {application/json: {schema: {$ref: '#/components/schemas/GeneratedCodes'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `TOO_MANY_CODES`: a promotion may have 1,000,000. `AUTOMATIC_PROMOTION`: it has neither `codesOnly` nor a `code`, so it applies without one.
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
    get:
      tags: [Admin promotions]
      operationId: listCodes
      summary: List a promotion's single-use codes
      parameters: [{$ref: '#/components/parameters/Separator'}, {$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/CodePage'}}, text/csv: {}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/shipping-profiles:
    get:
      tags: [Admin shipping]
      operationId: listShippingProfiles
      summary: List the shipping profiles
      responses:
        '200':
          description: All of them, by name. A shop may have 100.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShippingProfiles'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/shipping-profiles/{name}:
    parameters: [{name: name, in: path, required: true, schema: {$ref: '#/components/schemas/ShippingProfileName'}}]
    get:
      tags: [Admin shipping]
      operationId: getShippingProfile
      summary: Read a shipping profile
      responses:
        '200':
          description: The profile.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShippingProfile'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin shipping]
      operationId: saveShippingProfile
      summary: Create or replace a shipping profile
      description: >-
        The profile `default` covers every product that names none. Orders keep the fee that they have. A 101st
        profile is a 400.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ShippingRates'}}}
      responses:
        '200':
          description: Replaced.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShippingProfile'}}}
        '201':
          description: Created.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShippingProfile'}}}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Admin shipping]
      operationId: deleteShippingProfile
      summary: Delete a shipping profile
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      responses:
        '200':
          description: The profile as it was.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShippingProfile'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `IN_USE`: a product names it, or a sale that has not settled or has unpaid orders.
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/orders/{id}/shipment:
    parameters: [{$ref: '#/components/parameters/Id'}]
    put:
      tags: [Admin shipping]
      operationId: shipOrder
      summary: Record that a paid order is on its way
      description: >-
        The status stays `PAID`. A new or corrected shipment gives the event `order.shipped`; a repeat gives none.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ShipmentDraft'}}}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `NOT_SHIPPABLE`: the order is not `PAID`, or all its units have been restocked.
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/shipments/import:
    post:
      tags: [Admin shipping]
      operationId: importShipments
      summary: Record shipments from a warehouse's CSV or xlsx file
      description: >-
        A file with an error changes nothing, and a file can be sent twice. docs/warehouse.md has the columns and the limits.
      parameters:
        - {name: dryRun, in: query, description: Answers the same and changes nothing., schema: {type: boolean, default: false}}
        - {name: skipErrors, in: query, description: 'Records the good rows, and lists the others in `errors`.', schema: {type: boolean, default: false}}
        - {name: carrier, in: query, description: For rows that name none., schema: {type: string}}
        - {name: sheet, in: query, description: 'The sheet of an xlsx file, if several list shipments.', schema: {type: string}}
      requestBody:
        required: true
        description: The file itself.
        content:
          text/csv: {}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
      responses:
        '200':
          description: Recorded, or with `dryRun`, fit to be.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShipmentImport'}}}
        '400':
          description: '`INVALID_REQUEST`: nothing was changed. Where the file is at fault, `errors` says how.'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/ImportProblem'}}}
        '413':
          $ref: '#/components/responses/Refusal'
          description: >-
            `TOO_LARGE`: the file is over the limits.
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/orders:
    get:
      tags: [Admin orders]
      operationId: adminListOrders
      summary: List or search stored orders
      parameters:
        - {name: saleId, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/OrderStatus'}}
        - {name: buyerId, in: query, schema: {type: string}}
        - name: q
          in: query
          description: >-
            An order's id or its last 12 characters, a buyer's id or e-mail address, whole words of the recipient's name,
            their phone, a payment's id or a provider's reference, in any case. While the index is behind, the answer has
            the header `X-Search-Incomplete: true` and may lack orders.
          schema: {type: string, maxLength: 255}
        - {name: from, in: query, description: Created at or after., schema: {$ref: '#/components/schemas/Time'}}
        - {name: to, in: query, description: Created before., schema: {$ref: '#/components/schemas/Time'}}
        - {name: shipped, in: query, description: 'Whether it has a `shipment`. With `status=PAID`, `false` lists what is still to be sent.', schema: {type: boolean}}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/OrderPage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/orders/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin orders]
      operationId: adminGetOrder
      summary: Read any order
      description: The `ETag` covers the order's address and shipment, and serves as `If-Match` for saving either.
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/orders/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin orders]
      operationId: adminCancelOrder
      summary: Cancel any unpaid order
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/NotCancellable'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/orders/{id}/shipping-address:
    parameters: [{$ref: '#/components/parameters/Id'}]
    put:
      tags: [Admin orders]
      operationId: adminSetShippingAddress
      summary: Set the shipping address, also after payment
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Address'}}}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_READY` while the order is `QUEUED`, or `NOT_SHIPPED_THERE` for an unpaid order.'
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/orders/{id}/refunds:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin orders]
      operationId: requestRefund
      summary: Refund a paid order, in whole or in part
      description: >-
        The refund is `DUE`. The order and the stock change once the shop's backend reports `refund.succeeded`. A refund
        of 0, such as the one that undoes a free order, moves no money and is `DONE` at once.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RefundRequest'}}}
      responses:
        '201':
          description: The refund.
          content: {application/json: {schema: {$ref: '#/components/schemas/Refund'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `REFUND_TOO_LARGE`: refunds due and done would exceed the total, or a line's units. `NOT_REFUNDABLE`: the order is
            not `PAID`, has 100 refunds, or the refund would give back neither money nor units. A `REFUNDED` order can still
            have its free lines restocked.
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/cart-orders/statement:
    get:
      tags: [Admin orders]
      operationId: getCartStatement
      summary: The units and money of the orders that came from carts
      parameters:
        - {name: from, in: query, description: Orders created at or after., schema: {$ref: '#/components/schemas/Time'}}
        - {name: to, in: query, description: Orders created before., schema: {$ref: '#/components/schemas/Time'}}
      responses:
        '200':
          description: The figures at one instant.
          content: {application/json: {schema: {$ref: '#/components/schemas/CartStatement'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/cart-orders/extend-payments:
    post:
      tags: [Admin orders]
      operationId: extendCartPayments
      summary: Move the deadline of every unpaid order that came from a cart
      description: >-
        For when the payment provider is down. Later checkouts get the usual window.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Extension'}}}
      responses:
        '200':
          description: How many orders have more time.
          content: {application/json: {schema: {$ref: '#/components/schemas/Extended'}}}
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/buyers/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin orders]
      operationId: getBuyer
      summary: A buyer's orders, tickets and their outcomes
      description: >-
        Doorbuster has no accounts, so an unknown buyer has empty lists.
      responses:
        '200':
          description: The buyer.
          content: {application/json: {schema: {$ref: '#/components/schemas/Buyer'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Admin orders]
      operationId: eraseBuyer
      summary: Erase a buyer's personal data
      description: >-
        Their orders stay in the books under an anonymous id, without an address. A repeat finds nothing, and succeeds.
        After a `503`, a repeat goes on where the erasure stopped.
      responses:
        '200':
          description: Erased.
          content: {application/json: {schema: {$ref: '#/components/schemas/Erasure'}}}
        '409':
          $ref: '#/components/responses/Refusal'
          description: >-
            `BUYER_HAS_OPEN_BUSINESS`: an order is queued or unpaid, or a refund is due. `detail` names it.
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/payments:
    get:
      tags: [Admin orders]
      operationId: listPayments
      summary: List payment attempts
      description: The window applies to `updatedAt`. For a success, that is when it was reported, and it never changes.
      parameters:
        - {name: from, in: query, schema: {$ref: '#/components/schemas/Time'}}
        - {name: to, in: query, schema: {$ref: '#/components/schemas/Time'}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/PaymentStatus'}}
        - {name: method, in: query, schema: {$ref: '#/components/schemas/PaymentMethod'}}
        - {name: orderId, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/Rehearsal'}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/PaymentPage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/reconciliations:
    post:
      tags: [Admin orders]
      operationId: startReconciliation
      summary: Compare a provider's books with the shop's, over a period
      description: It runs in the background and moves no money. What it finds is added to `/admin/differences`.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReconciliationRequest'}}}
      responses:
        '201':
          description: It has started.
          content: {application/json: {schema: {$ref: '#/components/schemas/Reconciliation'}}}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`METHOD_NOT_OFFERED`: the shop has no keys for this provider. `ALREADY_RUNNING`: each provider has one at a time.'
        '422': {$ref: '#/components/responses/Mismatch'}
        default: {$ref: '#/components/responses/AnyRoute'}
    get:
      tags: [Admin orders]
      operationId: listReconciliations
      summary: List the reconciliations of the last 90 days
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page, newest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/ReconciliationPage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/reconciliations/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      tags: [Admin orders]
      operationId: getReconciliation
      summary: How far a reconciliation has got
      responses:
        '200':
          description: The reconciliation.
          content: {application/json: {schema: {$ref: '#/components/schemas/Reconciliation'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/differences:
    get:
      tags: [Admin orders]
      operationId: listDifferences
      summary: List where providers and the shop's books differ
      description: >-
        A difference stays until a reconciliation finds it mended. An empty list says nothing about a period that has no
        `COMPLETE` reconciliation.
      parameters:
        - {name: dismissed, in: query, schema: {type: boolean}}
        - {name: method, in: query, schema: {$ref: '#/components/schemas/PaymentMethod'}}
        - {name: orderId, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/DifferencePage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/differences/dismiss:
    post:
      tags: [Admin orders]
      operationId: dismissDifferences
      summary: Mark differences as dealt with
      description: They leave the metric and its alert, and no reconciliation reopens them. A repeat changes nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [ids]
              properties:
                ids: {type: array, minItems: 1, maxItems: 1000, items: {type: string}}
      responses:
        '200':
          description: How many of them are dismissed now. One that has been mended meanwhile is gone, and does not count.
          content:
            application/json:
              schema: {type: object, required: [dismissed], properties: {dismissed: {type: integer}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/events:
    get:
      tags: [Admin orders]
      operationId: listEvents
      summary: Follow what happens to orders
      description: >-
        Oldest first, from the beginning or from the cursor; `cursor=now` starts at the end. There is always a
        `nextCursor`: keep it, and ask again later. No event is ever put in before a cursor that has been given out.
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page, empty at the end.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventPage'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/mails:
    get:
      tags: [Admin events]
      operationId: listDemoMails
      summary: The mails that a demo without a mail server has kept, newest first
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/MailPage'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/event-receivers:
    get:
      tags: [Admin events]
      operationId: listEventReceivers
      summary: How each receiver of pushed events is doing
      responses:
        '200':
          description: All that the order service is set up with.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventReceivers'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/event-receivers/{name}/resume:
    parameters: [{$ref: '#/components/parameters/Receiver'}]
    post:
      tags: [Admin events]
      operationId: resumeEventReceiver
      summary: Try a receiver again now
      description: Ends the pause after a failure, and the stop after a 410.
      responses:
        '200':
          description: The receiver, before that try.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventReceiver'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/event-receivers/{name}/set-aside:
    parameters: [{$ref: '#/components/parameters/Receiver'}]
    get:
      tags: [Admin events]
      operationId: listSetAsideEvents
      summary: The events that a receiver kept refusing
      responses:
        '200':
          description: All of them, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/SetAsideEvents'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/event-receivers/{name}/set-aside/{id}:
    parameters: [{$ref: '#/components/parameters/Receiver'}, {$ref: '#/components/parameters/Id'}]
    put:
      tags: [Admin events]
      operationId: setEventAside
      summary: Set the failing event aside, so that the later ones are sent
      description: The id is the receiver's `failingEventId`. A repeat changes nothing. With 100 set aside already, it is a 400.
      responses:
        '200':
          description: The entry.
          content: {application/json: {schema: {$ref: '#/components/schemas/SetAsideEvent'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    delete:
      tags: [Admin events]
      operationId: dismissEvent
      summary: Give up on sending an event to this receiver
      description: The event stays in the feed.
      responses:
        '200':
          description: The entry that was removed.
          content: {application/json: {schema: {$ref: '#/components/schemas/SetAsideEvent'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/event-receivers/{name}/set-aside/{id}/replay:
    parameters: [{$ref: '#/components/parameters/Receiver'}, {$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin events]
      operationId: replayEvent
      summary: Send an event that was set aside once more
      description: It leaves the list if the receiver takes it. Otherwise it stays, with a new `lastError`.
      responses:
        '202':
          description: It is sent next, once any pause of the receiver is over.
          content: {application/json: {schema: {$ref: '#/components/schemas/SetAsideEvent'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/refunds:
    get:
      tags: [Admin orders]
      operationId: listRefunds
      summary: List refunds
      description: >-
        Doorbuster pays a refund that has a `method`. The shop's backend pays the others that `status=DUE&rehearsal=false`
        lists, and reports them by webhook.
      parameters:
        - {name: orderId, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/RefundStatus'}}
        - {$ref: '#/components/parameters/Rehearsal'}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/RefundPage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/refunds/{id}/retry:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      tags: [Admin orders]
      operationId: retryRefund
      summary: Ask anew for the failed refund of a payment that paid no order
      description: The refund is `DUE` again, with a new event `refund.due`. One that is due already is left as it is.
      responses:
        '200':
          description: The refund.
          content: {application/json: {schema: {$ref: '#/components/schemas/Refund'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          $ref: '#/components/responses/Refusal'
          description: '`NOT_REFUNDABLE`: it is done, or an admin requested it. For the latter, request a new refund of the order.'
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/disputes:
    get:
      tags: [Admin orders]
      operationId: listDisputes
      summary: List disputed payments
      description: Newest first. A dispute changes neither its order nor a statement. Answer it in the provider's dashboard.
      parameters:
        - {name: orderId, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/DisputeState'}}
        - {$ref: '#/components/parameters/Separator'}
        - {$ref: '#/components/parameters/Limit'}
        - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: 'One page or, with `Accept: text/csv`, all pages as one file.'
          content: {application/json: {schema: {$ref: '#/components/schemas/DisputePage'}}, text/csv: {}}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/writer:
    get:
      tags: [Admin orders]
      operationId: getWriter
      summary: Whether the order writer is paused
      responses:
        '200':
          description: The setting.
          content: {application/json: {schema: {$ref: '#/components/schemas/Writer'}}}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin orders]
      operationId: setWriter
      summary: Pause or resume the order writer
      description: While it is paused, purchases are accepted and stay `QUEUED`. Holds on every instance once answered.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Writer'}}}
      responses:
        '200':
          description: The setting.
          content: {application/json: {schema: {$ref: '#/components/schemas/Writer'}}}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/me:
    get:
      tags: [Admin limits]
      operationId: getOwnRole
      summary: The caller's role
      description: The console asks this, and shows a viewer no control that would change anything.
      responses:
        '200':
          description: The role. A token that has both is an admin's.
          content:
            application/json:
              schema:
                type: object
                required: [id, role]
                properties:
                  id: {type: string}
                  role: {enum: [admin, viewer]}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/diagnosis/gateway:
    get:
      tags: [Admin limits]
      operationId: diagnoseGateway
      summary: How the gateway that answers is set up, and how it sees the caller
      description: The command `doorbuster doctor` judges these facts.
      responses:
        '200':
          description: The facts.
          content:
            application/json:
              schema:
                type: object
                required: [demo, epochMillis, login, rotating, address]
                properties:
                  demo: {type: boolean}
                  epochMillis: {type: integer, format: int64}
                  login:
                    type: object
                    required: [sharedSecret]
                    properties:
                      sharedSecret: {type: boolean, description: Whether an HS256 token signs its holder in.}
                      provider:
                        type: object
                        required: [keys, answering]
                        properties:
                          keys: {type: integer, description: How many of the login provider's keys are in force.}
                          answering: {type: boolean, description: Whether the last fetch brought any.}
                  rotating: {type: array, items: {type: string}, description: The secrets that have a spare.}
                  address:
                    type: object
                    required: [client, forwardedFor, allProxiesTrusted]
                    properties:
                      client: {type: string, description: The address whose rate limit the caller is charged.}
                      forwardedFor: {type: array, items: {type: string}}
                      allProxiesTrusted: {type: boolean}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/diagnosis/stores:
    get:
      tags: [Admin limits]
      operationId: diagnoseStores
      summary: How MySQL and Redis are set up, as one order instance sees them
      description: The command `doorbuster doctor` judges these facts. A store that does not answer is left out.
      responses:
        '200':
          description: The facts.
          content:
            application/json:
              schema:
                type: object
                required: [demo, epochMillis, rotating]
                properties:
                  demo: {type: boolean}
                  epochMillis: {type: integer, format: int64}
                  rotating: {type: array, items: {type: string}, description: The secrets that have a spare.}
                  mysql: {$ref: '#/components/schemas/StoreFacts'}
                  redis: {$ref: '#/components/schemas/StoreFacts'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/diagnosis/mail:
    get:
      tags: [Admin limits]
      operationId: diagnoseMail
      summary: Whether the mail server accepts a connection and the login
      description: Sends no mail, and waits up to 8 s. The command `doorbuster doctor` judges these facts.
      responses:
        '200':
          description: The facts, as one order instance sees them.
          content:
            application/json:
              schema:
                type: object
                required: [publicUrl]
                properties:
                  publicUrl: {type: string}
                  server: {type: string, description: 'The host and port, if a mail server is set.'}
                  failure: {type: string, description: Why the connection or the login has failed.}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/diagnosis/providers:
    get:
      tags: [Admin limits]
      operationId: diagnoseProviders
      summary: Whether each payment provider accepts the shop's keys
      description: >-
        Makes one call to each provider, which moves no money, and waits up to 8 s for the answers. The command
        `doorbuster doctor` judges these facts.
      responses:
        '200':
          description: The facts, as one order instance sees them.
          content:
            application/json:
              schema:
                type: object
                required: [demo, publicUrl, providers, removed]
                properties:
                  demo: {type: boolean}
                  publicUrl: {type: string}
                  providers:
                    type: array
                    items:
                      type: object
                      required: [method, title, outcome, message, forTests, acceptedNotices, refusedNotices]
                      properties:
                        method: {$ref: '#/components/schemas/PaymentMethod'}
                        title: {type: string}
                        outcome: {type: string, enum: [ACCEPTED, BAD_KEYS, REFUSED, BUSY, AWAY]}
                        message: {type: string, description: 'Why the call failed, or empty.'}
                        forTests: {type: boolean, description: The keys are for the provider's test system.}
                        apiOrigin: {type: string, description: Only if the provider's `_API_URL` is set.}
                        acceptedNotices: {type: integer, format: int64, description: Since this instance started.}
                        refusedNotices: {type: integer, format: int64}
                  removed:
                    type: array
                    description: The providers that have no keys any more, but still have open payments or refunds.
                    items:
                      type: object
                      required: [method, title, payments, refunds]
                      properties:
                        method: {$ref: '#/components/schemas/PaymentMethod'}
                        title: {type: string}
                        payments: {type: integer, format: int64}
                        refunds: {type: integer, format: int64}
        default: {$ref: '#/components/responses/AnyRoute'}

  /admin/blocklist:
    get:
      tags: [Admin limits]
      operationId: getBlocklist
      summary: Who is barred from all sales
      responses:
        '200':
          description: The list.
          content: {application/json: {schema: {$ref: '#/components/schemas/Blocklist'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin limits]
      operationId: replaceBlocklist
      summary: Replace the block list, live
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Blocklist'}}}
      responses:
        '200':
          description: The list. Every instance has it within a second.
          content: {application/json: {schema: {$ref: '#/components/schemas/Blocklist'}}}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /admin/limits:
    get:
      tags: [Admin limits]
      operationId: getLimits
      summary: The rate limits, shedding and admission budget in force
      responses:
        '200': {$ref: '#/components/responses/Limits'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/AnyRoute'}
    put:
      tags: [Admin limits]
      operationId: setLimits
      summary: Replace them on every gateway
      description: A section that is left out goes back to its default. Other gateways follow within a second.
      parameters: [{$ref: '#/components/parameters/IfMatchTag'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Limits'}}}
      responses:
        '200': {$ref: '#/components/responses/Limits'}
        '412': {$ref: '#/components/responses/HasChanged'}
        default: {$ref: '#/components/responses/AnyRoute'}

  /demo/tokens:
    post:
      tags: [Sandbox]
      operationId: createDemoToken
      summary: Sign in under any name
      description: Only from the gateway's own machine, under a loopback host name, and not from another site's page; else 403.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 128}
                admin: {type: boolean, default: false}
      responses:
        '201':
          description: A bearer token, valid for a day.
          content: {application/json: {schema: {$ref: '#/components/schemas/GuestToken'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
  /sandbox/payments/{paymentId}:
    parameters:
      - {name: paymentId, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sandbox]
      operationId: showSandboxPayment
      summary: The page behind `payUrl`
      security: []
      responses:
        '200': {description: A form to pay or decline., content: {text/html: {}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}
    post:
      tags: [Sandbox]
      operationId: finishSandboxPayment
      summary: Pay or decline, by sending the real signed webhook
      security: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [outcome]
              properties:
                outcome: {enum: [succeeded, failed]}
      responses:
        '303': {description: Back to the page.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/AnyRoute'}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: >-
        The login provider's (RS256 or ES256) or the shop's own (HS256), with `sub` (the buyer: up to 128 characters, compared exactly),
        `exp`, and for `/admin` the claim
        `roles`. `./doorbuster token USER [--admin]` prints one. A guest's comes from `POST /guest-tokens`.

  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Sku: {name: sku, in: path, required: true, schema: {$ref: '#/components/schemas/Sku'}}
    ShownTicket: {name: ticket, in: query, description: The ticket that the buyer sees. The answer is 412 if they have another by now., schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    Cursor: {name: cursor, in: query, description: The `nextCursor` of the page before., schema: {type: string}}
    ProductWords:
      name: q
      in: query
      description: Words of the title, in any case and order, or a SKU or a merchant's SKU. Chinese needs no spaces.
      schema: {type: string, maxLength: 255}
    Category: {name: category, in: query, description: 'One of the product''s `categories`.', schema: {type: string}}
    Group: {name: group, in: query, description: The variants of one product., schema: {type: string}}
    Grouped:
      name: grouped
      in: query
      description: Counts a group as one product. A list then has one matching product of each group, with `variants`.
      schema: {type: boolean, default: false}
    ProductSort:
      name: sort
      in: query
      description: '`newest` if left out. A minus sign turns the order round.'
      schema: {enum: [newest, oldest, price, -price, title, -title]}
    Receiver: {name: name, in: path, required: true, schema: {type: string}}
    Rehearsal: {name: rehearsal, in: query, description: '`false` leaves out those of rehearsals, and `true` the real ones.', schema: {type: boolean}}
    Separator:
      name: separator
      in: query
      description: For CSV. `semicolon` also writes decimal commas.
      schema: {enum: [comma, semicolon], default: comma}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: >-
        A new random value for each intent, the same for each retry; bare or quoted. Scoped to the caller and the
        resource. A repeat of a success gives the same resource; a refusal is not remembered.
      schema: {type: string, minLength: 1, maxLength: 128}
    IfMatch:
      name: If-Match
      in: header
      description: Changes the cart only if this is its `version`; bare or quoted, or `*` for any.
      schema: {type: string}
    IfMatchTag:
      name: If-Match
      in: header
      description: >-
        The `ETag` of the `GET` or of the last save, with its quotes. The change is refused if someone has saved
        other content since. Stock and a promotion's uses do not count as content.
      schema: {type: string}

  responses:
    Cart:
      description: The priced cart.
      content: {application/json: {schema: {$ref: '#/components/schemas/Cart'}}}
    Promotion:
      description: The promotion.
      content: {application/json: {schema: {$ref: '#/components/schemas/Promotion'}}}
    Sale:
      description: The sale.
      content: {application/json: {schema: {$ref: '#/components/schemas/Sale'}}}
    Order:
      description: The order.
      content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
    Limits:
      description: The limits, with every section.
      content: {application/json: {schema: {$ref: '#/components/schemas/Limits'}}}
    NotModified:
      description: '`If-None-Match` has the current `ETag`.'
    Refusal:
      description: Refused; nothing has changed.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    NotFound:
      $ref: '#/components/responses/Refusal'
      description: '`NOT_FOUND`, also for an order of another buyer.'
    NotAdmitted:
      $ref: '#/components/responses/Refusal'
      description: >-
        `PROOF_REQUIRED`, or `INVALID_PROOF` (solve a new challenge). `NOT_ELIGIBLE`: the token lacks what the sale asks
        for. `BLOCKED`. `FORBIDDEN` for a guest.
    Mismatch:
      $ref: '#/components/responses/Refusal'
      description: '`IDEMPOTENCY_MISMATCH`: the key was used with another body.'
    NotCancellable:
      $ref: '#/components/responses/Refusal'
      description: '`NOT_READY` while the order is `QUEUED`, or `ALREADY_PAID`.'
    HasChanged:
      $ref: '#/components/responses/Refusal'
      description: '`PRECONDITION_FAILED`: what is stored no longer has the `ETag` in `If-Match`.'
    TicketHasChanged:
      $ref: '#/components/responses/Refusal'
      description: '`PRECONDITION_FAILED`: the buyer has taken another ticket than the one in `?ticket=`.'
    CartHasChanged:
      $ref: '#/components/responses/Refusal'
      description: '`PRECONDITION_FAILED`: the cart is no longer at the version in `If-Match`.'
    Merging:
      $ref: '#/components/responses/Refusal'
      description: '`MERGING`: the cart of the guest is being merged into an account.'
    CodeTaken:
      $ref: '#/components/responses/Refusal'
      description: '`CODE_TAKEN`: another promotion has this code.'
    AnyRoute:
      description: |
        | Status | Code | Meaning |
        |---|---|---|
        | 400 | `INVALID_REQUEST` | `detail` names the field |
        | 401 | `UNAUTHENTICATED` | The token or webhook signature is missing, wrong or expired |
        | 403 | `FORBIDDEN` | The token lacks the role, or is a guest's |
        | 411 | `LENGTH_REQUIRED` | A chunked body was sent to a service instead of the gateway |
        | 413 | `TOO_LARGE` | The body is over 256 KiB; an entry's, over 1 KiB |
        | 414 | `TOO_LARGE` | The request line is over 4 KiB |
        | 415 | `UNSUPPORTED_MEDIA_TYPE` | The body is not declared to be JSON |
        | 429 | `RATE_LIMITED` | `detail` names the limit; retry later |
        | 431 | `TOO_LARGE` | The headers are over 14 KiB |
        | 503 | `OVERLOADED`, `UNAVAILABLE` | The outcome is unknown: retry with the same key |
      headers:
        Retry-After: {description: 'Whole seconds, with 429 and 503.', schema: {type: integer}}
        RateLimit-Policy:
          description: The tightest limit. With 429, and with signed-in calls that were counted.
          schema: {type: string, examples: ['"attemptsPerUser";q=10;w=2']}
        RateLimit:
          description: Requests remaining, and seconds until there are more.
          schema: {type: string, examples: ['"attemptsPerUser";r=0;t=1']}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  # A field's default is given in its description, because generators such as openapi-typescript make a field that has
  # the keyword `default` required.
  schemas:
    Sku: {type: string, pattern: '^[A-Za-z0-9._-]{1,64}$', description: Case-sensitive., examples: [sneaker-42]}
    Money: {type: integer, format: int64, minimum: 0, description: 'Minor units: 1999 is 19.99.', examples: [1999]}
    Price: {type: integer, format: int64, minimum: 0, maximum: 999999999999, description: Minor units., examples: [1999]}
    Currency: {type: string, pattern: '^[A-Z]{3}$', examples: [USD]}
    Time: {type: string, format: date-time}
    Units: {type: integer, minimum: 0}
    Quantity: {type: integer, minimum: 1, maximum: 1000000000}
    Delta:
      type: integer
      minimum: -1000000000
      maximum: 1000000000
      not: {const: 0}
      description: Units to add; negative to remove.
      examples: [100]
    NextCursor: {type: [string, 'null'], description: Null on the last page.}
    ErrorCode:
      type: string
      description: Stable; branch on this. Each route says which codes it gives. A later release may add more.
      enum: [INVALID_REQUEST, UNAUTHENTICATED, FORBIDDEN, NOT_FOUND, METHOD_NOT_ALLOWED, LENGTH_REQUIRED,
             PRECONDITION_FAILED, TOO_LARGE, UNSUPPORTED_MEDIA_TYPE, IDEMPOTENCY_MISMATCH, RATE_LIMITED, INTERNAL_ERROR,
             OVERLOADED, UNAVAILABLE, NOT_STARTED, PAUSED, ENDED, SOLD_OUT, NOT_ENOUGH_LEFT, LIMIT_REACHED,
             HOUSEHOLD_LIMIT_REACHED, INVALID_ENTRY, PROOF_REQUIRED, INVALID_PROOF, NOT_ELIGIBLE, BLOCKED,
             NO_WAITING_LIST, NOT_SOLD_OUT, LINE_FULL, NOT_READY, NOT_PAYABLE, ALREADY_PAID, ADDRESS_REQUIRED,
             NOT_REFUNDABLE, REFUND_TOO_LARGE, INSUFFICIENT_STOCK, NOT_FOR_SALE, MERGING, EMPTY_CART, PRICE_CHANGED,
             PROMOTION_EXHAUSTED, CODE_TAKEN, ALREADY_STARTED, NO_BEACON, ENTRIES_OPEN, BEACON_SET, NOT_SHIPPED_THERE,
             NOT_SHIPPABLE, IN_USE, TOO_MANY_CODES, AUTOMATIC_PROMOTION, BUYER_HAS_OPEN_BUSINESS,
             METHOD_NOT_OFFERED, PROVIDER_REFUSED, PROVIDER_BUSY, ALREADY_RUNNING, NOT_WAITING, ALREADY_SERVED,
             REJOINED_TOO_OFTEN]
    Problem:
      type: object
      required: [status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: '#/components/schemas/ErrorCode'}
        detail: {type: string, minLength: 1, description: 'The cause, for people.'}
        requestId: {$ref: '#/components/schemas/RequestId'}
        sku: {$ref: '#/components/schemas/Sku', description: 'The line that the refusal is about, if it is about one.'}
        available: {type: integer, format: int64, minimum: 0, description: 'The most that would have been accepted: units of `sku` or, without a `sku`, minor units.'}
    RequestId:
      type: string
      pattern: '^[A-Za-z0-9._:-]{1,64}$'
      description: The answer's `X-Request-Id`, by which the shop finds the request in its logs.
    StorefrontSettings:
      type: object
      required: [currency, currencyDigits, demo]
      properties:
        paymentMethods:
          type: array
          items: {$ref: '#/components/schemas/PaymentMethod'}
          description: The providers that the shop has keys for. Left out until the order service has answered once; ask again then.
        ownCheckout: {type: boolean, description: 'True if a payment without a `method` goes to the shop''s own checkout or the sandbox.'}
        currency: {$ref: '#/components/schemas/Currency'}
        currencyDigits: {type: integer, minimum: 0, description: The decimals of a major unit.}
        mail: {type: boolean, description: True if buyers whose token has an `email` are told by mail.}
        demoSignIn: {type: boolean, description: Demo mode without a login provider.}
        demo: {type: boolean}
        name: {type: string, description: 'The shop''s name, if it has set one.'}
        logoUrl: {type: string}
        links: {$ref: '#/components/schemas/ShopLinks'}
        imageOrigins: {type: array, items: {type: string}, description: 'All other hosts whose pictures the pages may show.'}
        oidc:
          type: object
          required: [issuer, clientId, scope]
          properties:
            issuer: {type: string}
            clientId: {type: string}
            scope: {type: string}
            audience: {type: string}
            signInParameters: {type: string, description: 'A query string to add to the sign-in URL. `{page}` stands for the page to come back to.'}
            signOutParameters: {type: string, description: The same for the sign-out URL.}
    StoreFacts:
      type: object
      required: [clockAheadMs, settings]
      properties:
        clockAheadMs: {type: integer, format: int64, description: How far its clock is at least ahead of the order instance's.}
        settings:
          type: object
          description: The values of each setting, which may differ among the nodes of a cluster.
          additionalProperties: {type: array, items: {type: string}}
    ServerTime:
      type: object
      required: [now, epochMillis]
      properties:
        now: {$ref: '#/components/schemas/Time'}
        epochMillis: {type: integer, format: int64}

    Shop:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
        logoUrl: {type: string, maxLength: 2048, description: 'An http(s) URL or a path, without spaces.'}
        links: {$ref: '#/components/schemas/ShopLinks'}
        imageOrigins:
          type: array
          maxItems: 20
          description: Other hosts whose pictures the pages may show, such as `https://cdn.example`. `DOORBUSTER_IMAGE_ORIGINS` adds to them.
          items: {type: string, maxLength: 128}
    ShopLinks:
      type: array
      maxItems: 8
      description: The terms, the privacy notice and the like. Every page of the shop has them at its foot.
      items:
        type: object
        additionalProperties: false
        required: [title, url]
        properties:
          title: {type: string, minLength: 1, maxLength: 64}
          url: {type: string, maxLength: 2048, description: 'An http(s) or mailto URL, or a path.'}
    Image:
      type: object
      required: [url]
      properties:
        url: {type: string, description: 'A path, to use as an `imageUrl`.'}
    Categories:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [name, count]
            properties:
              name: {type: string}
              count: {type: integer}
    Options:
      type: object
      maxProperties: 6
      description: 'What tells a variant from the others of its group, such as `{"Size": "42"}`. Names have up to 64 characters, and keep their order.'
      additionalProperties: {type: string, minLength: 1, maxLength: 128}
    ProductDraft:
      type: object
      additionalProperties: false
      required: [title, price]
      properties:
        title: {type: string, minLength: 1, maxLength: 255}
        price: {$ref: '#/components/schemas/Price'}
        description: {type: string, maxLength: 10000}
        imageUrl: {type: string, maxLength: 2048, description: 'An http(s) URL or a path, without spaces.'}
        category: {type: string, maxLength: 128, description: 'The main category. It becomes the first of `categories`.'}
        categories: {type: array, maxItems: 32, items: {type: string, minLength: 1, maxLength: 128}}
        group: {type: string, minLength: 1, maxLength: 255, description: 'Products of one group are variants of each other.'}
        options: {$ref: '#/components/schemas/Options'}
        active: {type: boolean, description: 'An inactive product is hidden from the catalogue. `true` if left out.'}
        saleOnly: {type: boolean, description: 'Sold in flash sales only. `false` if left out.'}
        merchantSku: {type: string, minLength: 1, maxLength: 128, description: "The shop's own article number, which orders repeat for the warehouse."}
        shippingProfile: {$ref: '#/components/schemas/ShippingProfileName', description: 'It must exist. If left out, `default` applies, if there is one.'}
        perBuyerLimit: {type: integer, minimum: 1, maximum: 1000000, description: "The most units that one buyer may have over all their carts' orders. Sales have their own limit."}
    Product:
      type: object
      required: [sku, title, price, currency, inStock]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        title: {type: string}
        price: {$ref: '#/components/schemas/Money'}
        currency: {$ref: '#/components/schemas/Currency'}
        inStock: {type: boolean, description: Units are available outside any sale.}
        description: {type: string}
        imageUrl: {type: string}
        category: {type: string, description: 'The first of `categories`.'}
        categories: {type: array, items: {type: string}}
        group: {type: string}
        options: {$ref: '#/components/schemas/Options'}
        variants:
          type: object
          description: Only with `grouped`, for a product that has a group. It sums up the group's matching products.
          required: [count, lowestPrice, highestPrice, inStock, titles]
          properties:
            count: {type: integer}
            lowestPrice: {$ref: '#/components/schemas/Money'}
            highestPrice: {$ref: '#/components/schemas/Money'}
            inStock: {type: boolean}
            titles: {type: array, items: {type: string}, description: 'The first and the last title in sorted order. What both start with, all do.'}
        active: {type: boolean}
        saleOnly: {type: boolean}
        merchantSku: {type: string}
        shippingProfile: {$ref: '#/components/schemas/ShippingProfileName'}
        perBuyerLimit: {type: integer}
        stock: {$ref: '#/components/schemas/Stock', description: 'Only from `GET /admin/products` and `GET /admin/products/{sku}`.'}
    ProductPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Product'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    LineMessages:
      type: array
      maxItems: 100
      description: The first 100, by line.
      items:
        type: object
        required: [line, message]
        properties:
          line: {type: integer, minimum: 1, description: 'Where the row starts, as an editor or a spreadsheet counts.'}
          message: {type: string}
    ImportColumns:
      type: array
      maxItems: 500
      description: The columns of the file, and how each is read.
      items:
        type: object
        required: [number, heading]
        properties:
          number: {type: integer, minimum: 1}
          heading: {type: string}
          field:
            type: string
            description: >-
              Absent if the column is not read. `map` takes `sku`, `merchantSku`, `title`, `price`, `stock`, `stockDelta`,
              `description`, `imageUrl`, `categories`, `group`, `option`, `active`, `saleOnly`, `shippingProfile`, `perBuyerLimit` and
              `currency`. With `option`, the heading is the option's name. A known system's columns can have further fields.
          example: {type: string, description: The start of its first value.}
          doubtful: {type: boolean, description: 'It is not read, but may bear on price, stock or visibility.'}
    ImportProblem:
      type: object
      required: [status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: '#/components/schemas/ErrorCode'}
        detail: {type: string, minLength: 1}
        requestId: {$ref: '#/components/schemas/RequestId'}
        errorCount: {type: integer, description: Those that are not listed too.}
        errors: {$ref: '#/components/schemas/LineMessages'}
        system: {type: string}
        columns: {$ref: '#/components/schemas/ImportColumns'}
    ImportResult:
      type: object
      required: [created, updated, unchanged, dryRun, repeated, changes, ignoredColumns, warnings, readAs]
      properties:
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        dryRun: {type: boolean}
        repeated: {type: boolean, description: 'The key had been used: the counts are of that import, and `changes` is empty.'}
        changes:
          type: array
          maxItems: 100
          description: The first 100 rows that change something.
          items:
            type: object
            required: [line, sku, action, fields]
            properties:
              line: {type: integer}
              sku: {$ref: '#/components/schemas/Sku'}
              action: {enum: [CREATED, UPDATED]}
              fields:
                type: object
                description: By the product's field names. `price` is in minor units, and `stock` is the count on the shelf.
                additionalProperties:
                  type: object
                  required: [from, to]
                  properties:
                    from: {type: [string, integer, boolean, 'null']}
                    to: {type: [string, integer, boolean]}
        skipped: {type: integer, description: 'The bad rows that `skipErrors` left out.'}
        errorCount: {type: integer, description: 'With `skipErrors`. Those that are not listed too.'}
        errors: {$ref: '#/components/schemas/LineMessages'}
        system: {type: string, description: 'The shop system that wrote the file, such as `Shopify`, if it is a known one.'}
        columns: {$ref: '#/components/schemas/ImportColumns'}
        imageOrigins: {type: array, maxItems: 20, items: {type: string}, description: 'The other hosts that the file''s pictures are on.'}
        ignoredColumns: {type: array, maxItems: 100, items: {type: string}}
        warnings: {$ref: '#/components/schemas/LineMessages'}
        readAs: {type: string, description: 'The encoding and delimiter, or the sheet, and the line of the header.'}
    StockAdjustment:
      type: object
      additionalProperties: false
      required: [delta, reason]
      properties:
        delta: {$ref: '#/components/schemas/Delta'}
        reason: {type: string, minLength: 1, maxLength: 255}
    Stock:
      type: object
      required: [sku, total, available, allocated, held, sold]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        total: {$ref: '#/components/schemas/Units', description: 'The sum of the other four.'}
        available: {$ref: '#/components/schemas/Units', description: 'Free to check out, or to put in a sale.'}
        allocated: {$ref: '#/components/schemas/Units', description: 'In a sale and in no stored order.'}
        held: {$ref: '#/components/schemas/Units', description: 'In unpaid orders.'}
        sold: {$ref: '#/components/schemas/Units', description: 'In paid orders.'}
    Movement:
      type: object
      description: One journal row. The numbers are signed changes; those of all rows add up to the stock.
      required: [id, kind, delta, available, allocated, held, sold, at]
      properties:
        id: {type: string}
        kind:
          enum: [ADJUSTED, ALLOCATED, WITHDRAWN, SETTLED, ORDERED, ORDERED_FREE, CHECKED_OUT, CHECKED_OUT_FREE, PAID,
                 RELEASED_TO_SALE, RELEASED_TO_PRODUCT, RESTOCKED_TO_SALE, RESTOCKED_TO_PRODUCT]
          description: "`ORDERED` is a sale's order and `CHECKED_OUT` a cart's; `_FREE` if its total is 0."
        saleId: {type: string}
        reason: {type: string}
        delta: {type: integer, description: The change of `total`.}
        available: {type: integer}
        allocated: {type: integer}
        held: {type: integer}
        sold: {type: integer}
        at: {$ref: '#/components/schemas/Time'}
    MovementPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Movement'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}

    SaleState:
      enum: [SCHEDULED, OPEN, PAUSED, SOLD_OUT, CLOSED, ENDED]
      description: >-
        A sale is `SCHEDULED` until `startsAt`, even if its queue or its early access has opened. One that is `SOLD_OUT` opens
        again when units come back. `CLOSED` is a draw that takes no more entries and has units left.
    SaleDraft:
      allOf: [{$ref: '#/components/schemas/SaleTerms'}]
      required: [items, endsAt]
    SaleTerms:
      type: object
      additionalProperties: false
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 200
          items:
            type: object
            additionalProperties: false
            required: [sku, price, quantity]
            properties:
              sku: {$ref: '#/components/schemas/Sku'}
              price: {$ref: '#/components/schemas/Price'}
              quantity: {$ref: '#/components/schemas/Quantity'}
        perBuyerLimit: {type: integer, minimum: 1, maximum: 1000000, description: 'Units over all items. 1 if left out.'}
        startsAt: {$ref: '#/components/schemas/Time', description: 'Now if left out; at most 5 minutes past.'}
        endsAt: {$ref: '#/components/schemas/Time'}
        paymentWindowSeconds: {type: integer, minimum: 1, maximum: 2592000, description: 'From when an order is stored. 900 if left out.'}
        campaign: {type: [string, 'null'], minLength: 1, maxLength: 128, description: 'A label to list, pause and resume sales by.'}
        shippingFee: {$ref: '#/components/schemas/Price', description: 'Charged once an order; 0 if left out.'}
        requiresAddress: {type: boolean, description: 'An order needs an address before it can be paid. `false` if left out.'}
        shippingProfile:
          type: [string, 'null']
          description: The buyer's address sets the fee, so it needs an address and no `shippingFee`. A new sale with neither takes the profile that its products name.
        mode: {enum: [FIRST_COME, DRAW, QUEUE], description: '`FIRST_COME` if left out.'}
        queueOpensAt: {type: [string, 'null'], format: date-time, description: 'With mode `QUEUE`, when the first ticket is given. Now if left out; not after `startsAt`.'}
        ordersPerSecond: {type: [integer, 'null'], minimum: 1, maximum: 5000, description: 'With mode `QUEUE`, the pace of turns over all items. 10 if left out.'}
        earlyAccess: {$ref: '#/components/schemas/EarlyAccess'}
        drawAt: {type: [string, 'null'], format: date-time, description: 'With mode `DRAW`, when entries close. After `startsAt`, and not after `endsAt`.'}
        beaconSource: {type: [string, 'null'], minLength: 1, maxLength: 500, description: 'Names a public value that is not known before `drawAt`. The draw waits for it.'}
        waitingList: {type: boolean, description: 'For a first-come sale; the losers of a draw or a queue always wait. `false` if left out.'}
        proofOfWork: {$ref: '#/components/schemas/ProofOfWork'}
        eligibility: {$ref: '#/components/schemas/Eligibility'}
        household: {$ref: '#/components/schemas/Household'}
        rehearsal: {type: boolean, description: 'Keeps the sale out of the public list, and marks its orders, payments, refunds and events. `false` if left out.'}
    Sale:
      type: object
      required: [id, items, currency, perBuyerLimit, startsAt, endsAt, state]
      properties:
        id: {type: string}
        items:
          type: array
          items:
            type: object
            required: [sku, title, price, listPrice, percentSold, soldOut]
            properties:
              sku: {$ref: '#/components/schemas/Sku'}
              title: {type: string}
              group: {type: string}
              options: {$ref: '#/components/schemas/Options'}
              imageUrl: {type: string}
              price: {$ref: '#/components/schemas/Money'}
              listPrice: {$ref: '#/components/schemas/Money', description: 'The price outside the sale.'}
              percentSold: {type: integer, minimum: 0, maximum: 100}
              soldOut: {type: boolean}
              quantity: {$ref: '#/components/schemas/Units', description: 'On admin routes only.'}
        currency: {$ref: '#/components/schemas/Currency'}
        perBuyerLimit: {type: integer}
        startsAt: {$ref: '#/components/schemas/Time'}
        endsAt: {$ref: '#/components/schemas/Time'}
        state: {$ref: '#/components/schemas/SaleState'}
        campaign: {type: string}
        paymentWindowSeconds: {type: integer}
        shippingFee: {$ref: '#/components/schemas/Money'}
        requiresAddress: {type: boolean}
        shippingProfile: {$ref: '#/components/schemas/ShippingProfileName', description: 'The fee is added to an order when it gets its address.'}
        percentSold: {type: integer, minimum: 0, maximum: 100, description: Of the units of all items together.}
        mode: {enum: [FIRST_COME, DRAW, QUEUE]}
        queueOpensAt: {$ref: '#/components/schemas/Time'}
        ordersPerSecond: {type: integer}
        earlyAccess: {$ref: '#/components/schemas/EarlyAccess'}
        drawAt: {$ref: '#/components/schemas/Time'}
        beaconSource: {type: string}
        waitingList: {type: boolean}
        proofOfWork: {$ref: '#/components/schemas/ProofOfWork'}
        eligibility: {$ref: '#/components/schemas/Eligibility'}
        household: {$ref: '#/components/schemas/Household'}
        rehearsal: {type: boolean}
    SalePage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Sale'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    SaleAdjustment:
      type: object
      additionalProperties: false
      required: [sku, delta]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        delta: {$ref: '#/components/schemas/Delta'}
    Campaign:
      type: object
      additionalProperties: false
      required: [campaign]
      properties:
        campaign: {type: string, minLength: 1, maxLength: 128}
    CampaignSales:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Sale'}}
    Extension:
      type: object
      additionalProperties: false
      required: [seconds]
      properties:
        seconds: {type: integer, minimum: 1, maximum: 2592000}
    Extended:
      type: object
      required: [extended]
      properties:
        extended: {type: integer, minimum: 0}
    Statement:
      type: object
      required: [saleId, currency, closed, balanced, units, money, otherCurrencies]
      properties:
        saleId: {type: string}
        currency: {$ref: '#/components/schemas/Currency'}
        closed: {type: boolean, description: The sale is settled and no order is unpaid. Only refunds and late payments can follow.}
        balanced: {type: boolean, description: Units and money add up.}
        units:
          type: object
          description: '`quantity` is the sum of the others.'
          required: [quantity, sold, held, remaining, returned]
          properties:
            quantity: {$ref: '#/components/schemas/Units'}
            sold: {$ref: '#/components/schemas/Units', description: 'Paid for and not restocked.'}
            held: {$ref: '#/components/schemas/Units', description: 'In unpaid orders.'}
            remaining: {$ref: '#/components/schemas/Units', description: 'In no stored order.'}
            returned: {$ref: '#/components/schemas/Units', description: 'Gone back to the product.'}
        money: {$ref: '#/components/schemas/Takings'}
        otherCurrencies: {type: array, description: Payments in a wrong currency., items: {$ref: '#/components/schemas/Takings'}}
    CartStatement:
      type: object
      required: [currency, balanced, orders, units, money, otherCurrencies]
      properties:
        currency: {$ref: '#/components/schemas/Currency'}
        balanced: {type: boolean, description: The money adds up.}
        orders:
          type: object
          required: [paid, unpaid]
          properties:
            paid: {type: integer, description: Refunded ones too.}
            unpaid: {type: integer, description: Still waiting for their payment.}
        units:
          type: object
          required: [sold, held]
          properties:
            sold: {$ref: '#/components/schemas/Units', description: 'Paid for and not restocked.'}
            held: {$ref: '#/components/schemas/Units', description: 'In unpaid orders.'}
        money: {$ref: '#/components/schemas/Takings'}
        otherCurrencies: {type: array, description: Payments in another currency., items: {$ref: '#/components/schemas/Takings'}}
    Takings:
      type: object
      description: '`received` is the sum of the others.'
      required: [currency, received, kept, refunded, refundsDue]
      properties:
        currency: {$ref: '#/components/schemas/Currency'}
        received: {$ref: '#/components/schemas/Money'}
        kept: {type: integer, format: int64, description: 'The totals of paid orders, less their refunds due and done.'}
        refunded: {$ref: '#/components/schemas/Money'}
        refundsDue: {$ref: '#/components/schemas/Money', description: 'Includes a failed refund of a payment that paid no order.'}
    Audit:
      type: object
      required: [quantity, remaining, queued, held, sold, returned, balanced, settled, path, items]
      properties:
        quantity: {$ref: '#/components/schemas/Units'}
        remaining: {$ref: '#/components/schemas/Units', description: 'On sale now.'}
        queued: {$ref: '#/components/schemas/Units', description: 'Claimed and not yet stored.'}
        held: {$ref: '#/components/schemas/Units', description: 'In unpaid orders.'}
        sold: {$ref: '#/components/schemas/Units', description: 'In paid orders.'}
        returned: {$ref: '#/components/schemas/Units', description: 'Gone back to the product.'}
        balanced: {type: boolean, description: Those five add up to `quantity` and the ledger agrees.}
        settled: {type: boolean, description: The sale has ended and given back its unsold units.}
        path: {enum: [GATE, LEDGER], description: 'Where claims are taken: in Redis or, while that is away, in MySQL.'}
        oldestQueuedSeconds: {type: integer, minimum: 0}
        items:
          type: array
          items:
            type: object
            required: [sku, quantity, remaining, queued, held, sold, returned, balanced]
            properties:
              sku: {$ref: '#/components/schemas/Sku'}
              quantity: {$ref: '#/components/schemas/Units'}
              remaining: {$ref: '#/components/schemas/Units'}
              queued: {$ref: '#/components/schemas/Units'}
              held: {$ref: '#/components/schemas/Units'}
              sold: {$ref: '#/components/schemas/Units'}
              returned: {$ref: '#/components/schemas/Units'}
              balanced: {type: boolean}

    ProofOfWork:
      type: [object, 'null']
      additionalProperties: false
      properties:
        maxNumber: {type: integer, minimum: 1, maximum: 100000000, description: 'A solver needs half as many hashes on average. 100000 if left out.'}
    Eligibility:
      type: [object, 'null']
      additionalProperties: false
      description: Needs `minAccountAgeSeconds` or `requiredClaim`. A dot in a claim's name may step into an object.
      properties:
        minAccountAgeSeconds: {type: integer, minimum: 1}
        accountCreatedClaim: {type: string, minLength: 1, maxLength: 200, description: 'Unix seconds or milliseconds, or RFC 3339. `created_at` if left out.'}
        requiredClaim: {type: string, minLength: 1, maxLength: 200, description: 'Without `requiredValue`, anything but false, 0 or empty.'}
        requiredValue: {type: string, minLength: 1, maxLength: 200, description: 'The claim is this, or a list with it.'}
    Household:
      type: [object, 'null']
      additionalProperties: false
      required: [claim]
      properties:
        claim: {type: string, minLength: 1, maxLength: 200, description: 'Buyers with the same value are one household, and a phone number is the same however it is written. A token without it is not eligible.'}
        limit: {type: integer, minimum: 1, maximum: 1000000, description: 'Units over all items. 1 if left out.'}
        country: {type: string, pattern: '^[A-Z]{2}$', description: 'Of phone numbers that are written without a country code. If left out, the country of the shop''s currency.'}
        tickets: {type: integer, minimum: 1, maximum: 1000, description: 'The most tickets of one household, in a draw, a queue or a waiting list. Any number if left out.'}
    EarlyAccess:
      type: [object, 'null']
      additionalProperties: false
      description: Members buy first come, first served before `startsAt`, from the same stock and under the same limits. Not for a draw.
      required: [from, requiredClaim]
      properties:
        from: {$ref: '#/components/schemas/Time'}
        requiredClaim: {type: string, minLength: 1, maxLength: 200, description: 'Makes a buyer a member. It is read as in `eligibility`.'}
        requiredValue: {type: string, minLength: 1, maxLength: 200}
    Blocklist:
      type: object
      additionalProperties: false
      properties:
        buyers: {type: array, maxItems: 5000, items: {type: string, minLength: 1, maxLength: 128}}
        ranges: {type: array, maxItems: 1000, items: {type: string, examples: [203.0.113.0/24]}}
    Challenge:
      type: object
      required: [algorithm, challenge, maxnumber, salt, signature]
      properties:
        algorithm: {const: SHA-256}
        challenge: {type: string, description: The hash of `salt` followed by a number from 0 to `maxnumber`.}
        maxnumber: {type: integer}
        salt: {type: string}
        signature: {type: string}
    EntryForm:
      type: object
      additionalProperties: false
      properties:
        sku: {$ref: '#/components/schemas/Sku', description: 'For a ticket. May be left out where the sale has one item.'}
        quantity: {$ref: '#/components/schemas/Quantity', description: 'For a ticket; 1 if left out.'}
        altcha: {type: string, description: 'The challenge with the `number` that solves it, as JSON in base64.'}
    Ticket:
      type: object
      required: [ticket, retryAfter, sku, quantity]
      properties:
        ticket: {type: string}
        retryAfter: {type: integer, description: Seconds until it is worth asking for the outcome.}
        sku: {$ref: '#/components/schemas/Sku'}
        quantity: {$ref: '#/components/schemas/Quantity'}
        rank: {type: integer, minimum: 1, description: In a waiting list.}
    TicketChoice:
      type: object
      additionalProperties: false
      required: [sku]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        quantity: {$ref: '#/components/schemas/Quantity', description: '1 if left out.'}
    Queue:
      type: object
      required: [ordersPerSecond, lastRank, items]
      properties:
        ordersPerSecond: {type: integer, description: The pace of turns over all items.}
        lastRank: {type: integer, description: How many places have been given out.}
        shuffle:
          type: object
          description: There once the tickets from before the start are ranked.
          required: [tickets, prefix]
          properties:
            tickets: {type: integer, description: How many they were.}
            prefix: {type: string, description: They are ranked by the SHA-256 of this text followed by the ticket.}
        items:
          type: array
          items:
            type: object
            required: [sku, served, waiting, left, unpaid, servedUnits, dropped, reached]
            properties:
              sku: {$ref: '#/components/schemas/Sku'}
              served: {type: integer, description: Tickets that have been given an order.}
              waiting: {type: integer, description: 'Tickets that wait, also before the start.'}
              left: {type: integer, format: int64, description: Units that are in no order.}
              unpaid: {type: integer, format: int64, description: 'Units in unpaid orders, which may come back.'}
              servedUnits: {type: integer, format: int64, description: The units of the served tickets.}
              dropped: {type: integer, description: 'Ranked tickets that were given up, or skipped at their turn.'}
              reached: {type: integer, description: The highest rank whose turn has come.}
    Standing:
      type: object
      required: [outcome]
      properties:
        outcome:
          enum: [NONE, ENTERED, WAITING, WON, LOST]
          description: '`WON` stays when the order is cancelled or expires. A refused attempt is not recorded, and leaves `NONE`.'
        member: {type: boolean, description: 'Only in a sale with `earlyAccess`: whether the buyer''s token has its claim.'}
        rank: {type: integer, minimum: 1, description: The ticket's place. It stays as others are served.}
        ahead: {type: integer, minimum: 0, description: 'While the ticket is `WAITING`, those that wait before it for the same item.'}
        turnAfter:
          type: object
          description: In a queue. The ticket is next once its item shows these counts in the queue's document, or sooner if others leave.
          required: [served, servedUnits]
          properties:
            served: {type: integer}
            servedUnits: {type: integer, format: int64}
        orderId: {type: string, description: Absent while the order is `QUEUED`.}
        orderStatus: {$ref: '#/components/schemas/OrderStatus'}
        reason:
          enum: [NOT_STARTED, PAUSED, ENDED, SOLD_OUT, NOT_ELIGIBLE, BLOCKED, LIMIT_REACHED, HOUSEHOLD_LIMIT_REACHED,
                 PASSED_OVER, NOT_DRAWN, UNREADABLE, ERASED]
          description: >-
            Why there is no order; with `NONE`, what an entry would be refused for now. `PASSED_OVER`: too few units
            were left for this ticket, and a later one got them. `NOT_DRAWN`: the sale was ended before its draw.
            `ERASED`: the ticket's buyer has been erased.
        ticket: {type: string}
        sku: {type: string}
        quantity: {type: integer}
    OwnTicket:
      type: object
      required: [saleId, mode, outcome, ticket, sku, quantity]
      properties:
        saleId: {type: string}
        mode: {enum: [FIRST_COME, DRAW, QUEUE], description: Of the sale. A first-come sale's ticket is for its waiting list.}
        title: {type: string, description: Of the item.}
        options: {$ref: '#/components/schemas/Options'}
        imageUrl: {type: string}
        outcome: {$ref: '#/components/schemas/Standing/properties/outcome'}
        reason: {$ref: '#/components/schemas/Standing/properties/reason'}
        rank: {type: integer, minimum: 1}
        ahead: {$ref: '#/components/schemas/Standing/properties/ahead'}
        turnAfter: {$ref: '#/components/schemas/Standing/properties/turnAfter'}
        orderId: {type: string}
        orderStatus: {$ref: '#/components/schemas/OrderStatus'}
        ticket: {type: string}
        sku: {type: string}
        quantity: {type: integer}
    TicketPage:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/OwnTicket'}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    MailPage:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [at, buyerId, to, subject, text]
            properties:
              at: {$ref: '#/components/schemas/Time'}
              buyerId: {type: string}
              to: {type: string}
              subject: {type: string}
              text: {type: string, description: Plain text.}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    Beacon:
      type: object
      additionalProperties: false
      required: [value]
      properties:
        value: {type: string, minLength: 1, maxLength: 512}
    Draw:
      type: object
      description: H is the SHA-256 of UTF-8 text, in lower-case hex. `seed` and all after it come once the draw is over.
      required: [saleId, seedHash, drawAt, entries]
      properties:
        saleId: {type: string}
        seedHash: {type: string, description: H(seed).}
        drawAt: {$ref: '#/components/schemas/Time'}
        beaconSource: {type: string}
        mode: {enum: [DRAW, QUEUE], description: 'In a queue, `drawAt` is the start, and only the tickets from before it are listed.'}
        entries: {type: integer}
        listHash: {type: string, description: 'H(the tickets, sorted, joined by line feeds); once entries are closed.'}
        seed: {type: string}
        beacon: {type: string, description: Empty without a `beaconSource`.}
        tickets: {type: array, items: {type: string}, description: 'By rank, which is ascending H(seed:listHash:beacon:ticket).'}
        winners: {type: array, items: {type: string}, description: The tickets that have been given an order so far.}
    Funnel:
      type: object
      description: The first seven count requests through the gateways, `entered` counts tickets, and the rest count orders.
      required: [limited, shed, challenged, ineligible, tooEarly, tooLate, overLimit, entered, won, paid, expired, cancelled]
      properties:
        limited: {type: integer, description: '429.'}
        shed: {type: integer, description: '503.'}
        challenged: {type: integer, description: Without a valid proof of work.}
        ineligible: {type: integer, description: Not eligible or blocked.}
        tooEarly: {type: integer, description: Before the start or during a pause.}
        tooLate: {type: integer, description: 'Sold out, too few left, or ended.'}
        overLimit: {type: integer, description: Beyond the buyer's or the household's limit.}
        entered: {type: integer}
        won: {type: integer}
        paid: {type: integer}
        expired: {type: integer}
        cancelled: {type: integer}
    Entry:
      type: object
      required: [purchaseUrl, expiresAt]
      properties:
        purchaseUrl: {type: string, pattern: '^/', description: An opaque absolute path on this host.}
        expiresAt: {$ref: '#/components/schemas/Time'}
    Purchase:
      type: object
      additionalProperties: false
      required: [quantity]
      properties:
        sku: {$ref: '#/components/schemas/Sku', description: 'May be left out where the sale has one item.'}
        quantity: {$ref: '#/components/schemas/Quantity'}
    Claim:
      type: object
      required: [orderId, status]
      properties:
        orderId: {type: string}
        status: {$ref: '#/components/schemas/OrderStatus'}

    GuestToken:
      type: object
      required: [token, expiresAt]
      properties:
        token: {type: string}
        expiresAt: {$ref: '#/components/schemas/Time'}
    LineQuantity: {type: integer, minimum: 1, maximum: 999}
    CartAddition:
      type: object
      additionalProperties: false
      required: [sku, quantity]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        quantity: {$ref: '#/components/schemas/LineQuantity'}
    CartLineChange:
      type: object
      additionalProperties: false
      minProperties: 1
      properties:
        quantity: {$ref: '#/components/schemas/LineQuantity'}
        selected: {type: boolean}
    CartMerge:
      type: object
      additionalProperties: false
      required: [guestToken]
      properties:
        guestToken: {type: string}
        trim: {type: boolean, description: 'Merges what fits, and names the rest in `trimmed`. `false` if left out.'}
    QuoteRequest:
      type: object
      additionalProperties: false
      properties:
        shippingAddress: {$ref: '#/components/schemas/Address'}
    Checkout:
      type: object
      additionalProperties: false
      required: [expectedTotal]
      properties:
        expectedTotal: {$ref: '#/components/schemas/Money', description: 'The `total` that the buyer saw, with shipping.'}
        shippingAddress: {$ref: '#/components/schemas/Address'}
    Cart:
      type: object
      description: The sums count selected lines only.
      required: [version, lines, coupons, subtotal, discount, total, currency, promotions, notApplied]
      properties:
        version: {type: integer, format: int64, minimum: 0, description: Rises with each change; 0 before the first.}
        lines: {type: array, maxItems: 200, description: In the order of adding., items: {$ref: '#/components/schemas/CartLine'}}
        coupons: {type: array, maxItems: 20, description: 'The codes entered, in upper case.', items: {type: string}}
        subtotal: {$ref: '#/components/schemas/Money'}
        discount: {$ref: '#/components/schemas/Money'}
        total: {$ref: '#/components/schemas/Money'}
        currency: {$ref: '#/components/schemas/Currency'}
        charges: {$ref: '#/components/schemas/Charges', description: 'In a quote only. Empty until there is an address.'}
        requiresAddress: {type: boolean, description: In a quote only. A selected line has a shipping profile.}
        freeShippingShortfall: {$ref: '#/components/schemas/Money', description: 'In a quote with a fee only: goods for this much more would be shipped free.'}
        trimmed:
          type: object
          description: After a merge with `trim` only, and only if something did not fit.
          required: [lines, coupons]
          properties:
            lines:
              type: array
              items:
                type: object
                required: [sku, wanted, quantity]
                properties:
                  sku: {$ref: '#/components/schemas/Sku'}
                  wanted: {type: integer, description: The sum of both carts.}
                  quantity: {type: integer, description: What the cart has now; 0 if it had no room for the line.}
            coupons: {type: array, items: {type: string}}
        promotions:
          type: array
          description: Those that saved something, in the order of applying. Free shipping saves 0 until a quote has an address.
          items: {$ref: '#/components/schemas/AppliedPromotion'}
        notApplied:
          type: array
          maxItems: 100
          description: >-
            Entered coupons first, then the automatic promotions in force that touch the cart, then those that do not.
            A coupon that was not entered never shows.
          items:
            type: object
            required: [id, name, reason]
            properties:
              id: {type: string}
              name: {type: string}
              code: {type: string, description: The code that was entered.}
              reason:
                enum: [NOT_STARTED, ENDED, EXHAUSTED, BUYER_LIMIT_REACHED, NO_ITEMS_IN_SCOPE, BELOW_THRESHOLD, TOO_FEW_UNITS,
                       BETTER_IN_GROUP, STOPPED, NOTHING_TO_SAVE]
              shortfall:
                type: integer
                format: int64
                minimum: 1
                description: 'What is missing: money with `BELOW_THRESHOLD`, units with `TOO_FEW_UNITS`.'
    AppliedPromotion:
      type: object
      required: [id, name, amount]
      properties:
        id: {type: string}
        name: {type: string}
        code: {type: string, description: The code that was entered.}
        amount: {$ref: '#/components/schemas/Money'}
        freeShipping: {type: boolean, description: "Only if true: `amount` is the fee that was waived, and no part of the lines' discounts."}
    Charges:
      type: array
      description: What is charged beside the lines, after any promotion. A charge of 0 is left out.
      items:
        type: object
        required: [type, amount]
        properties:
          type: {enum: [SHIPPING]}
          amount: {$ref: '#/components/schemas/Money'}
    CartLine:
      type: object
      required: [sku, title, quantity, selected, unitPrice, discount, total, availability]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        title: {type: string}
        options: {$ref: '#/components/schemas/Options'}
        imageUrl: {type: string}
        quantity: {$ref: '#/components/schemas/LineQuantity'}
        selected: {type: boolean}
        unitPrice: {$ref: '#/components/schemas/Money'}
        discount: {$ref: '#/components/schemas/Money', description: 'Its share of the promotions; 0 unless selected.'}
        total: {$ref: '#/components/schemas/Money', description: '`unitPrice` times `quantity`, less `discount`.'}
        available: {$ref: '#/components/schemas/Units', description: 'Only if the stock, or in a quote the buyer''s limit, allows fewer units than the line has.'}
        perBuyerLimit: {type: integer, description: The product's limit for one buyer.}
        availability:
          enum: [IN_STOCK, SHORT, OUT_OF_STOCK, UNAVAILABLE, UNKNOWN]
          description: >-
            `SHORT`: fewer are available than the line has. `UNAVAILABLE`: the product is inactive or `saleOnly`.
            `UNKNOWN`: the stock cannot be read now, and the title and price are the last known.

    PromotionTerms:
      type: object
      additionalProperties: false
      description: |
        A line is in scope if it matches `skus` or `categories`, or neither is given. A promotion sees what is left to
        pay on the selected lines in its scope, and never takes more. Each type has fields of its own:

        | Type | Needs | May have |
        |---|---|---|
        | `PERCENT_OFF` | `percent` | `maxDiscount` |
        | `AMOUNT_OFF` | `amount` | `repeat` |
        | `TIERED` | `tiers` | |
        | `BUY_X_GET_Y` | `buy`, `get` | |
        | `FREE_SHIPPING` | | |
      required: [name, type]
      properties:
        name: {type: string, minLength: 1, maxLength: 255}
        type: {enum: [PERCENT_OFF, AMOUNT_OFF, TIERED, BUY_X_GET_Y, FREE_SHIPPING]}
        priority: {type: integer, description: 'Lower ones apply first; on a tie, the older. 100 if left out.'}
        skus: {type: array, minItems: 1, maxItems: 1000, items: {$ref: '#/components/schemas/Sku'}}
        categories: {type: array, minItems: 1, maxItems: 100, items: {type: string, minLength: 1, maxLength: 128}}
        minSubtotal: {$ref: '#/components/schemas/Price', description: The threshold.}
        group: {type: string, minLength: 1, maxLength: 128, description: Of one group only the largest saving applies.}
        stop: {type: boolean, description: 'If it saves anything, no later promotion applies. `false` if left out.'}
        code:
          type: string
          description: >-
            Makes it a coupon, which applies only where it is entered. 1 to 64 letters, digits, spaces or `._%+&!@-`, starting with a
            letter or digit; kept in upper case, without outer spaces.
        codesOnly: {type: boolean, description: 'It applies only where one of its generated codes is entered, and has no `code`. `false` if left out.'}
        maxUses: {type: integer, minimum: 1}
        maxUsesPerBuyer: {type: integer, minimum: 1}
        startsAt: {$ref: '#/components/schemas/Time'}
        endsAt: {$ref: '#/components/schemas/Time'}
        percent: {type: number, minimum: 0.01, maximum: 100, description: 'Up to two decimals. The saving is rounded once, half up.'}
        maxDiscount: {$ref: '#/components/schemas/Price', minimum: 1}
        amount: {$ref: '#/components/schemas/Price', minimum: 1}
        repeat: {type: boolean, description: 'Takes `amount` once for every `minSubtotal`, which it needs. `false` if left out.'}
        tiers:
          type: array
          minItems: 1
          maxItems: 100
          description: The highest that is reached applies. No two may have the same `minSubtotal`.
          items:
            type: object
            additionalProperties: false
            required: [minSubtotal, amount]
            properties:
              minSubtotal: {$ref: '#/components/schemas/Price'}
              amount: {$ref: '#/components/schemas/Price', minimum: 1}
        buy: {type: integer, minimum: 1, maximum: 1000000}
        get: {type: integer, minimum: 1, maximum: 1000000, description: 'Units free for each full set of `buy` + `get`, the cheapest first.'}
        id: {type: string, readOnly: true}
        uses: {type: integer, minimum: 0, readOnly: true, description: 'Orders that have it, less those cancelled or expired.'}
        createdAt: {$ref: '#/components/schemas/Time', readOnly: true}
        state: {enum: [SCHEDULED, ACTIVE, ENDED, USED_UP], readOnly: true, description: '`USED_UP`: it has reached `maxUses`, or is `codesOnly` and has no unused code.'}
        codes: {type: integer, minimum: 0, readOnly: true, description: How many single-use codes it has.}
        unknownSkus: {type: array, readOnly: true, items: {type: string}, description: Those of `skus` that no product has. Absent if there are none.}
    Promotion:
      allOf: [{$ref: '#/components/schemas/PromotionTerms'}]
      required: [id, priority, uses, createdAt]
    PromotionPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Promotion'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    CodeRequest:
      type: object
      additionalProperties: false
      required: [count]
      properties:
        count: {type: integer, minimum: 1, maximum: 100000}
    GeneratedCodes:
      type: object
      required: [count, total]
      properties:
        count: {type: integer, description: Made by this request.}
        total: {type: integer, description: All that the promotion has.}
    CodePage:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [code, used]
            properties:
              code: {type: string}
              used: {type: boolean}
              orderId: {type: string}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}

    ShippingProfileName: {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$', examples: [default]}
    ShippingRate:
      type: object
      additionalProperties: false
      required: [fee]
      properties:
        countries:
          type: array
          minItems: 1
          maxItems: 250
          description: ISO 3166 codes of two letters. Every country if left out.
          items: {type: string, examples: [DE]}
        fee: {$ref: '#/components/schemas/Price'}
        freeOver: {$ref: '#/components/schemas/Price', description: 'No fee is charged if the goods cost this much or more, after discounts.'}
    ShippingRates:
      type: object
      additionalProperties: false
      required: [rates]
      properties:
        name: {type: string, readOnly: true}
        rates: {type: array, minItems: 1, maxItems: 50, description: 'The first that matches the country applies. Together they may list 1,000 countries.', items: {$ref: '#/components/schemas/ShippingRate'}}
    ShippingProfile:
      allOf: [{$ref: '#/components/schemas/ShippingRates'}]
      required: [name]
    ShippingProfiles:
      type: object
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/ShippingProfile'}}
    ShipmentDraft:
      type: object
      additionalProperties: false
      required: [carrier, trackingNumber]
      properties:
        carrier: {type: string, minLength: 1, maxLength: 100}
        trackingNumber: {type: string, minLength: 1, maxLength: 100}
        trackingUrl: {type: string, maxLength: 2048, description: An http(s) URL.}
        shippedAt: {$ref: '#/components/schemas/Time', readOnly: true, description: When the first shipment was recorded.}
    Shipment:
      allOf: [{$ref: '#/components/schemas/ShipmentDraft'}]
      required: [shippedAt]
    ShipmentImport:
      type: object
      required: [shipped, corrected, unchanged, withoutTracking, dryRun, errorCount, errors, readAs]
      properties:
        shipped: {type: integer, description: Orders that had no shipment.}
        corrected: {type: integer, description: Orders that had another.}
        unchanged: {type: integer}
        withoutTracking: {type: integer, description: 'Orders whose rows have no tracking number yet, and are left alone.'}
        dryRun: {type: boolean}
        errorCount: {type: integer, description: 'Rows that `skipErrors` has left out, and orders that were refunded while the file was recorded.'}
        errors: {$ref: '#/components/schemas/LineMessages'}
        warnings: {$ref: '#/components/schemas/LineMessages'}
        readAs: {type: string}

    OrderStatus:
      enum: [QUEUED, PENDING_PAYMENT, REJECTED, PAID, CANCELLED, EXPIRED, REFUNDED]
      description: >-
        `QUEUED` becomes `PENDING_PAYMENT` (`PAID` if the total is 0) or, rarely, `REJECTED`. `PENDING_PAYMENT` becomes
        `PAID`, `CANCELLED` or, within 2 s of `payBy`, `EXPIRED`. `PAID` becomes `REFUNDED` when refunds done reach the total,
        and `PAID` again if one of them bounces.
    Order:
      type: object
      required: [id, buyerId, status, lines, promotions, charges, total, refunded, currency, createdAt, updatedAt]
      properties:
        id: {type: string}
        buyerId: {type: string}
        status: {$ref: '#/components/schemas/OrderStatus'}
        reason:
          enum: [SOLD_OUT, LIMIT_REACHED, HOUSEHOLD_LIMIT_REACHED, UNREADABLE, RESTOCKED]
          description: Why the order is `REJECTED`; or `RESTOCKED`, once refunds have put all its units back.
        saleId: {type: string, description: Absent from an order that came from a cart.}
        lines:
          type: array
          description: One for an order of a sale; up to 200 for that of a cart; none if it was `UNREADABLE`.
          items: {$ref: '#/components/schemas/OrderLine'}
        promotions: {type: array, description: As they were at the checkout., items: {$ref: '#/components/schemas/AppliedPromotion'}}
        charges: {$ref: '#/components/schemas/Charges'}
        total: {$ref: '#/components/schemas/Money', description: 'Lines plus charges.'}
        currency: {$ref: '#/components/schemas/Currency'}
        shippingAddress: {$ref: '#/components/schemas/Address'}
        createdAt: {$ref: '#/components/schemas/Time'}
        updatedAt: {$ref: '#/components/schemas/Time'}
        payBy: {$ref: '#/components/schemas/Time'}
        paidAt: {$ref: '#/components/schemas/Time'}
        lastPayment:
          type: object
          description: The payment that paid the order or, until then, the latest attempt.
          required: [status]
          properties:
            status: {$ref: '#/components/schemas/PaymentStatus'}
            method: {$ref: '#/components/schemas/PaymentMethod', description: 'Only while the order is unpaid.'}
        shipment: {$ref: '#/components/schemas/Shipment'}
        refunded: {$ref: '#/components/schemas/Money', description: 'How much of `total` has gone back.'}
        refunds:
          type: array
          description: Oldest first, also those of payments that could not pay the order. Absent if there are none.
          items:
            type: object
            required: [id, amount, currency, reason, status]
            properties:
              id: {type: string}
              amount: {$ref: '#/components/schemas/Money'}
              currency: {$ref: '#/components/schemas/Currency'}
              reason: {$ref: '#/components/schemas/RefundReason'}
              status: {$ref: '#/components/schemas/RefundStatus'}
              lines: {$ref: '#/components/schemas/RefundLines'}
        rehearsal: {$ref: '#/components/schemas/Rehearsal', description: 'On admin routes only, and only if true: ship nothing, and move no money.'}
    OrderLine:
      type: object
      required: [sku, quantity, unitPrice, discount, total]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        title: {type: string, description: As it was bought. Only a `QUEUED` order can lack it.}
        merchantSku: {type: string, description: As it was bought.}
        options: {$ref: '#/components/schemas/Options'}
        quantity: {$ref: '#/components/schemas/Quantity'}
        unitPrice: {$ref: '#/components/schemas/Money'}
        discount: {$ref: '#/components/schemas/Money'}
        total: {$ref: '#/components/schemas/Money'}
        restocked: {$ref: '#/components/schemas/Quantity', description: 'Units that refunds have put back. Absent if there are none.'}
    Buyer:
      type: object
      required: [id, orders, moreOrders, tickets]
      properties:
        id: {type: string}
        email: {type: string, description: From the buyer's token.}
        orders: {type: array, maxItems: 100, description: The newest., items: {$ref: '#/components/schemas/Order'}}
        moreOrders: {type: boolean, description: '`GET /admin/orders?buyerId=` has the others.'}
        tickets:
          type: array
          maxItems: 100
          description: Those of the newest sales.
          items: {$ref: '#/components/schemas/OwnTicket'}
    Erasure:
      type: object
      required: [orders, tickets]
      properties:
        orders: {type: integer, description: How many are now anonymous.}
        tickets: {type: integer}
    OrderPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Order'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    Address:
      type: object
      additionalProperties: false
      required: [name, line1, city, country]
      properties:
        name: {type: string, minLength: 1, maxLength: 200}
        phone: {type: string, maxLength: 50}
        line1: {type: string, minLength: 1, maxLength: 200}
        line2: {type: string, maxLength: 200}
        city: {type: string, minLength: 1, maxLength: 100}
        region: {type: string, maxLength: 100}
        postalCode: {type: string, maxLength: 20}
        country: {type: string, minLength: 1, maxLength: 100, description: 'Give the ISO 3166 code of two letters, such as `DE`. Other text pays a profile''s highest fee, or is refused if the profile does not ship everywhere.'}
    Setting: {type: integer, minimum: 1, maximum: 1000000}
    Rate:
      type: object
      additionalProperties: false
      required: [perSecond, burst]
      properties:
        perSecond: {$ref: '#/components/schemas/Setting'}
        burst: {$ref: '#/components/schemas/Setting'}
    Limits:
      type: object
      additionalProperties: false
      properties:
        attemptsPerUser: {$ref: '#/components/schemas/Rate', description: Entries and purchases.}
        callsPerUser: {$ref: '#/components/schemas/Rate', description: 'Other signed-in calls, and those of guests.'}
        perAdmin: {$ref: '#/components/schemas/Rate'}
        perAddress: {$ref: '#/components/schemas/Rate', description: 'Entries, purchases, cart calls and public calls.'}
        addressOverrides:
          type: array
          maxItems: 100
          description: Each address in a range gets its rate. The longest matching prefix wins.
          items:
            type: object
            additionalProperties: false
            required: [cidr, rate]
            properties:
              cidr: {type: string, examples: [203.0.113.0/24]}
              rate: {$ref: '#/components/schemas/Rate'}
        shedding:
          type: object
          additionalProperties: false
          required: [share, targetLatencyMs, targetInFlight]
          properties:
            share: {type: number, minimum: 0, maximum: 1, description: The least share of buyers turned away.}
            targetLatencyMs: {$ref: '#/components/schemas/Setting'}
            targetInFlight: {$ref: '#/components/schemas/Setting'}
        admission:
          type: object
          additionalProperties: false
          required: [buyersPerUnit, minBuyers]
          properties:
            buyersPerUnit: {$ref: '#/components/schemas/Setting', description: Let in each second for each unit left.}
            minBuyers: {$ref: '#/components/schemas/Setting'}
    Writer:
      type: object
      additionalProperties: false
      required: [paused]
      properties:
        paused: {type: boolean}

    Payment:
      type: object
      required: [paymentId, payUrl]
      properties:
        paymentId: {type: string}
        payUrl:
          type: string
          description: The provider's page, the shop's own checkout or the demo's sandbox. Or else, what `qrCode` says.
        method: {$ref: '#/components/schemas/PaymentMethod'}
        qrCode: {type: string, description: 'A PNG for the buyer to scan, as a `data:` URL.'}
    PaymentMethod:
      type: string
      description: A provider that Doorbuster calls itself. A payment through the shop's own checkout has none.
      enum: [STRIPE, ALIPAY, WECHAT_PAY]
    PaymentRequest:
      type: object
      additionalProperties: true
      properties:
        method:
          $ref: '#/components/schemas/PaymentMethod'
          description: Without it, the shop's own checkout or the sandbox if there is one, or else the first provider.
        returnUrl:
          type: string
          maxLength: 1000
          description: >-
            Where the provider sends the buyer afterwards. Its origin must be that of `DOORBUSTER_PUBLIC_URL`, or one of
            `DOORBUSTER_ALLOWED_ORIGINS`. Without it, the order's page in the storefront.
        mobile:
          type: boolean
          description: True on a phone. Alipay and WeChat Pay then give a page that opens their app, and no QR code.
    PaymentEvent:
      type: object
      additionalProperties: true
      required: [type, data]
      properties:
        type: {enum: [payment.succeeded, payment.failed, refund.succeeded, refund.failed]}
        timestamp: {description: 'When it happened, in RFC 3339. Reports about one refund are put in order by it.'}
        data:
          type: object
          additionalProperties: true
          description: '`payment.succeeded` needs the first four fields, `payment.failed` only `paymentId`, unless an attempt that Doorbuster did not start is to be listed.'
          properties:
            orderId: {type: string, minLength: 1, maxLength: 128}
            paymentId: {type: string, minLength: 1, maxLength: 128}
            amount: {$ref: '#/components/schemas/Money'}
            currency: {type: string, pattern: '^[A-Za-z]{3}$'}
            providerRef: {description: The provider's own id. Kept as text of at most 255 characters.}
            refundId: {type: string, description: 'May be left out where `paymentId` has one refund, or one of this `amount`.'}
    Receipt:
      type: object
      required: [received]
      properties:
        received: {const: true}
    PaymentStatus: {enum: [STARTED, FAILED, SUCCEEDED]}
    ReconciliationRequest:
      type: object
      additionalProperties: false
      required: [method, from, to]
      properties:
        method: {$ref: '#/components/schemas/PaymentMethod'}
        from: {$ref: '#/components/schemas/Time'}
        to: {$ref: '#/components/schemas/Time', description: 'Outside the period, and at most 32 days after `from`. A later time than now counts as now.'}
    Reconciliation:
      type: object
      required: [id, method, status, automatic, from, to, compared, unchecked, differences, createdAt]
      properties:
        id: {type: string}
        method: {$ref: '#/components/schemas/PaymentMethod'}
        status:
          enum: [RUNNING, COMPLETE, INCOMPLETE, FAILED]
          description: '`INCOMPLETE`: `listedUntil` is before `to`, or something is `unchecked`.'
        automatic: {type: boolean}
        from: {$ref: '#/components/schemas/Time'}
        to: {$ref: '#/components/schemas/Time'}
        listedUntil:
          $ref: '#/components/schemas/Time'
          description: Where the provider's list ends. After that, only the payments and refunds that the shop knows were compared.
        compared: {type: integer, description: Payments and refunds.}
        unchecked: {type: integer, description: 'Those beyond the 5,000 that it asks about singly, and those that the provider refused to answer for.'}
        differences: {type: integer, description: 'How many it has found, with those that were known or dismissed before.'}
        failure: {type: string}
        createdAt: {$ref: '#/components/schemas/Time'}
    ReconciliationPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Reconciliation'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    Difference:
      type: object
      required: [id, method, kind, subject, amount, currency, at, dismissed]
      properties:
        id: {type: string}
        method: {$ref: '#/components/schemas/PaymentMethod'}
        kind:
          description: '`THERE` is the provider, and `HERE` the shop.'
          enum: [PAID_ONLY_THERE, PAID_ONLY_HERE, REFUNDED_ONLY_THERE, REFUNDED_ONLY_HERE, OTHER_PAYMENT_AMOUNT,
                 OTHER_REFUND_AMOUNT, UNKNOWN_PAYMENT, UNKNOWN_REFUND]
        subject: {type: string, description: "Doorbuster's id of the payment or refund, or else the provider's."}
        orderId: {type: string}
        providerRef: {type: string, description: The provider's id of the transaction that was paid or refunded.}
        amount: {$ref: '#/components/schemas/Money', description: "The provider's if it names one, and otherwise the shop's."}
        currency: {$ref: '#/components/schemas/Currency'}
        bookedAmount: {$ref: '#/components/schemas/Money', description: "The shop's, where the amounts differ."}
        bookedCurrency: {$ref: '#/components/schemas/Currency'}
        at: {$ref: '#/components/schemas/Time'}
        dismissed: {type: boolean}
    DifferencePage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Difference'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    PaymentPage:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [id, orderId, status, amount, currency, createdAt, updatedAt, rehearsal]
            properties:
              id: {type: string}
              orderId: {type: string}
              status: {$ref: '#/components/schemas/PaymentStatus'}
              amount: {$ref: '#/components/schemas/Money'}
              currency: {$ref: '#/components/schemas/Currency'}
              providerRef: {type: string}
              method: {$ref: '#/components/schemas/PaymentMethod'}
              createdAt: {$ref: '#/components/schemas/Time'}
              updatedAt: {$ref: '#/components/schemas/Time'}
              rehearsal: {$ref: '#/components/schemas/Rehearsal'}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    Rehearsal: {type: boolean, description: 'From a rehearsal: ship nothing, and move no money.'}
    EventType:
      enum: [order.created, order.paid, order.cancelled, order.expired, order.refunded, order.address_changed, order.shipped,
             refund.due, refund.bounced, payment.disputed, payment.dispute_closed, ticket.lost]
    Event:
      type: object
      description: Also the body of a pushed webhook or message.
      required: [id, type, at, timestamp, data]
      properties:
        id: {type: string, description: The same for each delivery.}
        type: {$ref: '#/components/schemas/EventType'}
        at: {$ref: '#/components/schemas/Time'}
        timestamp: {$ref: '#/components/schemas/Time', description: 'The same as `at`, under the name that Standard Webhooks recommends.'}
        data:
          type: object
          description: An order's event has `buyerId`, `total`, `lines`, `promotions` and any `saleId` and `shipment`. A refund's or a dispute's has the fields of that refund or dispute.
          required: [orderId, currency, rehearsal]
          properties:
            orderId: {type: string}
            currency: {$ref: '#/components/schemas/Currency'}
            rehearsal: {$ref: '#/components/schemas/Rehearsal'}
            saleId: {type: string}
            buyerId: {type: string}
            total: {$ref: '#/components/schemas/Money'}
            lines: {type: array, items: {$ref: '#/components/schemas/OrderLine'}}
            promotions: {type: array, items: {$ref: '#/components/schemas/AppliedPromotion'}}
            shipment: {$ref: '#/components/schemas/Shipment'}
            payBy: {$ref: '#/components/schemas/Time', description: 'In `order.created`, unless the order is free.'}
            ticket: {type: string, description: 'In `ticket.lost`, and in the `order.created` of a ticket''s turn. A lost ticket''s `orderId` names no order.'}
            outcome: {enum: [WON, WAITING, LOST], description: 'Of the `ticket`. One that is `WAITING` has no unit, and stays in line in case one comes back.'}
            sku: {$ref: '#/components/schemas/Sku', description: Of a lost ticket.}
            quantity: {type: integer, description: Of a lost ticket.}
            refundId: {type: string}
            paymentId: {type: string}
            amount: {$ref: '#/components/schemas/Money'}
            reason: {type: string}
            method: {$ref: '#/components/schemas/PaymentMethod', description: 'A refund that has one is paid by Doorbuster. Do not pay it.'}
            disputeId: {type: string}
            state: {$ref: '#/components/schemas/DisputeState'}
    EventPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        nextCursor: {type: string}
    EventReceiver:
      type: object
      required: [name, types, undelivered, setAside]
      properties:
        name: {type: string}
        types: {type: array, items: {$ref: '#/components/schemas/EventType'}}
        undelivered: {type: integer, format: int64, description: 'Events that wait for it. Beyond the next 1,000 of the feed, those of other types count too.'}
        oldestUndeliveredAt: {$ref: '#/components/schemas/Time', description: When the first of them happened.}
        setAside: {type: integer, description: Events that it kept refusing. They do not count as `undelivered`.}
        lastError: {type: string, description: Why the next event has failed. Absent while all is well.}
        failingEventId: {type: string, description: The id of that event.}
    EventReceivers:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/EventReceiver'}}
    SetAsideEvent:
      type: object
      required: [event, lastError, setAsideAt, replaying]
      properties:
        event: {$ref: '#/components/schemas/Event'}
        lastError: {type: string}
        setAsideAt: {$ref: '#/components/schemas/Time'}
        replaying: {type: boolean, description: 'A replay has been asked for, and has not ended.'}
    SetAsideEvents:
      type: object
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/SetAsideEvent'}}
    RefundRequest:
      type: object
      additionalProperties: false
      required: [restock]
      properties:
        amount: {type: integer, format: int64, minimum: 1, description: 'Minor units. If left out, what was paid for `lines` or, without them, all that is left.'}
        lines: {$ref: '#/components/schemas/RefundLines'}
        restock: {type: boolean, description: 'When this refund is done, puts back the units of `lines` or, without them, all that no other refund has named.'}
    RefundLines:
      type: array
      minItems: 1
      maxItems: 200
      items:
        type: object
        additionalProperties: false
        required: [sku, quantity]
        properties:
          sku: {$ref: '#/components/schemas/Sku'}
          quantity: {$ref: '#/components/schemas/Quantity'}
    RefundReason: {enum: [LATE_PAYMENT, SECOND_PAYMENT, WRONG_AMOUNT, WRONG_CURRENCY, UNKNOWN_ORDER, REQUESTED]}
    RefundStatus: {enum: [DUE, DONE, FAILED]}
    Refund:
      type: object
      required: [id, orderId, paymentId, amount, currency, reason, status, createdAt, rehearsal]
      properties:
        id: {type: string}
        orderId: {type: string}
        paymentId: {type: string, description: Empty for a free order.}
        amount: {$ref: '#/components/schemas/Money'}
        currency: {$ref: '#/components/schemas/Currency'}
        reason: {$ref: '#/components/schemas/RefundReason'}
        lines: {$ref: '#/components/schemas/RefundLines'}
        restock: {type: boolean}
        bounced: {type: boolean, description: 'Only if true: it failed after it was reported done.'}
        updatedAt: {$ref: '#/components/schemas/Time'}
        status: {$ref: '#/components/schemas/RefundStatus'}
        createdAt: {$ref: '#/components/schemas/Time'}
        rehearsal: {$ref: '#/components/schemas/Rehearsal'}
        method: {$ref: '#/components/schemas/PaymentMethod', description: 'Doorbuster pays the refund through this provider. Without it, the shop pays.'}
        failure: {type: string, description: 'Why the provider has not paid it. While the refund is `DUE`, Doorbuster keeps trying.'}
    DisputeState: {enum: [OPEN, WON, LOST], description: '`LOST`: the money has gone back to the buyer.'}
    Dispute:
      type: object
      required: [id, orderId, paymentId, method, providerRef, amount, currency, reason, state, createdAt, updatedAt]
      properties:
        id: {type: string}
        orderId: {type: string}
        paymentId: {type: string}
        method: {$ref: '#/components/schemas/PaymentMethod'}
        providerRef: {type: string, description: The provider's id of the dispute.}
        amount: {$ref: '#/components/schemas/Money'}
        currency: {$ref: '#/components/schemas/Currency'}
        reason: {type: string, description: In the provider's words.}
        state: {$ref: '#/components/schemas/DisputeState'}
        createdAt: {$ref: '#/components/schemas/Time'}
        updatedAt: {$ref: '#/components/schemas/Time'}
    DisputePage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Dispute'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
    RefundPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Refund'}}
        nextCursor: {$ref: '#/components/schemas/NextCursor'}
