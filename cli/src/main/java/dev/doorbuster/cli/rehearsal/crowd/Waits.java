package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.traffic.Latency;

/**
 * How long people waited, with all retries and any wait for a connection. Buyers who come back for a returned unit
 * count only in {@code reportToAnswer}.
 *
 * @param heard from the opening until a buyer knew that it had won or lost
 * @param neverHeard buyers who gave up without knowing that. They are in none of the times
 * @param paid from the opening until a winner saw its order paid
 * @param expiredWhilePaying winners who set out to pay at once, and whose order expired all the same
 * @param reportToAnswer from the provider's first sending of a payment's report to its 200
 */
public record Waits(
        Latency heard,
        Latency watchersHeard,
        Latency winnersHeard,
        long neverHeard,
        Latency paid,
        long expiredWhilePaying,
        Latency reportToAnswer) {}
