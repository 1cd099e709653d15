"""The game as frozen values and pure functions. No Qt, no database.

Words and people
    errors        the refusal that a user can act on
    words         small pieces of English
    names         cleaning, comparing and shortening names
    finding       finding someone by a few letters
    near_names    two spellings of what may be one name
    typed_dates   a date as she types it
    people        members, subs and guests

The terms of a night
    rules         the house rules, as a value
    house_rules   each rule's key, allowed values and wording
    pot           the pay-in and prize list, and dividing the pot
    worth         what a prize list pays at a headcount
    presets       ready-made terms, and those that conflict
    terms         changing the terms of a night under way
    later_keys    which terms are written to a file

A night and its seats
    night         the night, as a value
    table         one table in one round
    room          tables, ghosts and rests for a headcount
    door          who is here, and what she has paid
    first_round   the shuffle
    seating       proposing the next round
    pairing       choosing partners
    reseating     swaps, latecomers and early leavers
    strays        seats that do not follow from the round before
    portable      a night apart from its club

Results
    play          recording what happens at a table
    rolls         scoring roll by roll
    simulation    playing a round with random dice
    paper         marks and totals from score cards
    tally_sheets  the seats that the rotation settles on a table's tally
    tally         each player's figures
    photo_card    the card that a photo can be read from, and its codes
    card_readings what was read from such cards, and what is in doubt
    card_holders  whose each of those is, and whose is missing
    card_check    finding the mis-marked card
    card_solver   whether cards could come from a real room
    doubts        what to say before prizes are paid

Money
    money         amounts in cents, read and written
    prizes        who wins each prize, and the night's sums
    prize_keys    a prize's identity, apart from its name
    finishing     envelopes, finishing and corrections
    payouts       which prizes are handed over, how, and what is kept back
    calling_off   cancelling, moving and deleting a night
    ledger        the kinds of entry: movements and claims
    acts          what may make, alter or remove a movement
    movements     entries that she makes by hand
    accounts      where the money sits
    cash          bills for the envelopes, and the cash count
    categories    what a movement was for
    settling      what is paid of each charge
    books         what the club holds, and whose it is
    reports       the figures of a night's or a season's report
    treasurer     those figures as lines

Statements
    statements    their rows, fingerprints, and the books against one
    payers        whom a name on one means
    statement_review   what is in the books already, and what is surely new
    statement_guesses  what an unsure row may be

Fundraisers
    event         their records, as values
    fundraising   what a night raises, and its prize budget
    tickets       selling, passing on, refunding and voiding
    tables_ahead  tables given out ahead, and closed up
    supporters    sponsors and donors, and what each gave or pledged
    auction       lots, and who won them
    wares         things on sale, singly or in bundles
    letters       the words of a thank-you
    loose_ends    what is left to do

Seasons
    seasons       named ranges of dates
    standings     the leaderboard
    awards        season awards and club records
    planning      dates ahead, hosts and replies
    holidays      dates on which few would come
    messages      reminders, and whom they go to
"""
