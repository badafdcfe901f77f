package dev.doorbuster.seckill.sale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** It is noon, and every sale here starts at 14:00 and ends at 18:00. */
class SaleScheduleTest {
    private static final Instant NOW = at("12:00");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            14:00 | 'mode': 'FIRST_COME'
            12:00 | 'mode': 'QUEUE'
            13:00 | 'mode': 'QUEUE', 'queueOpensAt': '@13:00'
            14:00 | 'mode': 'QUEUE', 'queueOpensAt': '@14:00'
            13:30 | 'earlyAccess': {'from': '@13:30', 'requiredClaim': 'member'}
            13:30 | 'mode': 'QUEUE', 'queueOpensAt': '@13:45', 'earlyAccess': {'from': '@13:30', 'requiredClaim': 'member'}
            12:00 | 'mode': 'QUEUE', 'earlyAccess': {'from': '@13:30', 'requiredClaim': 'member'}
            """)
    void aSaleOpensForItsFirstTicketOrMemberAndKeepsItsPublicStart(String opens, String fields) {
        Sale sale = saleOf(fields);

        assertThat(sale.startsMs()).isEqualTo(at(opens).toEpochMilli());
        assertThat(Rules.of(sale).startsMs(sale)).isEqualTo(at("14:00").toEpochMilli());
        assertThat(SaleRequest.of(sale, List.of()).toSale("s", NOW.plusSeconds(60), "USD", null))
                .as("the sale after an edit that changes nothing")
                .isEqualTo(sale);
    }

    @Test
    void aQueueIsShuffledAtItsStartAndServesTenOrdersASecondUnlessToldOtherwise() {
        Rules rules = Rules.of(saleOf("'mode': 'QUEUE', 'waitingList': true"));

        assertThat(rules.drawAt()).isEqualTo(at("14:00"));
        assertThat(rules.ordersPerSecond()).isEqualTo(10);
        assertThat(rules.waitingList()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            need mode QUEUE        | 'ordersPerSecond': 5
            need mode QUEUE        | 'mode': 'DRAW', 'drawAt': '@15:00', 'queueOpensAt': '@13:00'
            need mode DRAW         | 'mode': 'QUEUE', 'drawAt': '@15:00'
            need mode DRAW         | 'mode': 'QUEUE', 'beaconSource': 'lottery'
            not be after startsAt  | 'mode': 'QUEUE', 'queueOpensAt': '@14:01'
            before startsAt        | 'earlyAccess': {'from': '@14:00', 'requiredClaim': 'm'}
            no use in a draw       | 'mode': 'DRAW', 'drawAt': '@15:00', 'earlyAccess': {'from': '@13:30', 'requiredClaim': 'm'}
            household.tickets      | 'household': {'claim': 'phone', 'tickets': 1}
            """)
    void timesAndRulesThatDoNotFitTheModeAreRefusedByName(String cause, String fields) {
        assertThatThrownBy(() -> saleOf(fields))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refused -> assertThat(refused.problem().detail()).contains(cause));
    }

    private static Instant at(String time) {
        return Instant.parse("2030-01-01T" + time + ":00Z");
    }

    private static Sale saleOf(String fields) {
        String json = ("{'startsAt': '@14:00', 'endsAt': '@18:00', " + fields + "}")
                .replace('\'', '"')
                .replaceAll("@(\\d\\d:\\d\\d)", "2030-01-01T$1:00Z");
        return StrictJson.read(json.getBytes(UTF_8), SaleRequest.class).toSale("s", NOW, "USD", null);
    }
}
