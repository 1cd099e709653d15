"""This package reads a ticket list, which is a seller's export or a sheet typed by the secretary.

The contract: given a `Plan`, which says what each column means, `reader.TicketsReader` fills a
`Reading`. Every row becomes a `ListedSale`, is left out with its reason, or is in doubt. Every
dollar on the list is counted as paid, unpaid, a gift or other sale, paid on top, refunded, failed,
repeated or in doubt. Whatever could change the result and is not understood becomes a `Question`.
Nothing here knows the club or writes to it: `services/imports` compares the sales with the night's
tickets, and books the difference.

Each step is a file, which takes frozen values and gives a new one. Only `reader` has effects: it
runs the steps in this order, and records their outcomes, notes and questions.

    Once for the list
    row         Each row's counts, money, items and ids, as they are written   -> TicketRow
    orders      An order's total, shared among the rows of that order          -> TicketRow
    whole_list  What no single row shows, such as the price of a raffle ticket -> ListFacts
    doubts      The columns that need an answer (with `unread_columns`)        -> Question

    Then for each row
    amounts     Its total, split into goods, gift, tax and fees                -> Amounts
    row_status  Whether it is a sale, and whether that is refunded or void     -> RowStatus
    seats       Its goods, split into seats and other income                   -> Seats
    payment     How much of that is paid, and by what method                   -> Payment
    sale        All of those together, less any refund that the row shows      -> ListedSale

    And last
    refunds     A row that refunds another, taken off that row's sale          -> ListedSale

Take `Ana, "2x Seat, 1x Raffle", Total 60, Donation 5, Fee 2`, on a list where a raffle ticket alone
costs $5. Its amounts are $55 of goods, a $5 gift and a $2 fee. Its seats are two for $50, beside $5
for Raffle and $5 for Donations. Its payment is the whole $50, since nothing says otherwise.

`words` reads single cells for every step, `order_dates` reads the day of an order, and `sources`
declares the sellers whose exports have titles or quirks of their own.
"""
