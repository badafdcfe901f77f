package dev.doorbuster.system.sale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Two seckill instances, started in Shanghai and in New York, with a clock that the test sets. Each test runs once with
 * either zone as the JVM's default. The clock stays in the past or close to now, because a clock far ahead would end
 * every sale in the shared database.
 */
@ParameterizedClass
@FieldSource("ZONES")
class TimeZoneTest extends ShopTest {
    private static final List<String> ZONES = List.of("Asia/Shanghai", "America/New_York");
    private static final String MIDNIGHT_IN_SHANGHAI = "2020-06-18T00:00:00+08:00";
    private static final Instant START = Instant.parse("2020-06-17T16:00:00Z");
    private static final TimeZone MACHINES_ZONE = TimeZone.getDefault();
    private static final List<ExtraInstance> started = new ArrayList<>();
    private static final List<URI> instances = new ArrayList<>();
    private static volatile Instant now = START;

    TimeZoneTest(String defaultZone) {
        TimeZone.setDefault(TimeZone.getTimeZone(defaultZone));
    }

    @BeforeAll
    static void startInBothZones() throws IOException {
        InstantSource clock = () -> now;
        for (String zone : ZONES) {
            ExtraInstance instance =
                    ExtraInstance.of("seckill", settings -> {}).withClock(clock.withZone(ZoneId.of(zone)));
            started.add(instance);
            TimeZone.setDefault(TimeZone.getTimeZone(zone));
            instances.add(instance.awaitReady());
        }
    }

    @AfterAll
    static void stop() {
        TimeZone.setDefault(MACHINES_ZONE);
        started.forEach(ExtraInstance::close);
    }

    @Test
    void aStartGivenWithAnOffsetIsAnsweredInUtcInBothZones() {
        for (URI creator : instances) {
            Sale sale = shop.saleOf(1)
                    .with("startsAt", "2030-06-18T00:00:00+08:00")
                    .with("endsAt", "2030-06-18T00:00:00-04:00")
                    .createAt(creator);

            for (URI instance : instances) {
                Answer shown =
                        visitor.at(instance).get("/sales/" + sale.id()).send().is(200);
                assertThat(shown.text("startsAt")).isEqualTo("2030-06-17T16:00:00Z");
                assertThat(shown.text("endsAt")).isEqualTo("2030-06-18T04:00:00Z");
            }
        }
    }

    @Test
    void bothZonesRefuseOneMillisecondBeforeTheStartAndAcceptAtIt() {
        setClock(START);
        Sale sale = shop.saleOf(2).with("startsAt", MIDNIGHT_IN_SHANGHAI).createAt(instances.get(0));
        List<Purchase> purchases = purchasesInBothZones(sale);

        setClock(START.minusMillis(1));
        instances.forEach(instance -> ann.at(instance).enters(sale).isRefused("NOT_STARTED"));
        purchases.forEach(purchase -> purchase.send().isRefused("NOT_STARTED"));

        setClock(START);
        purchases.forEach(Purchase::wins);
    }

    @Test
    void bothZonesAcceptOneMillisecondBeforeTheEndAndRefuseAtIt() {
        Instant end = Instant.now().plusSeconds(60).truncatedTo(ChronoUnit.MILLIS);
        Sale sale = shop.saleOf(4).limit(2).with("endsAt", end).create();

        setClock(end.minusMillis(1));
        List<Purchase> purchases = purchasesInBothZones(sale);
        purchases.forEach(Purchase::wins);

        setClock(end);
        purchases.forEach(purchase -> purchase.newKey().send().isRefused("ENDED"));
    }

    @Test
    void anExpiredPurchaseUrlBuysNothingNewButStillAnswersARetry() {
        setClock(START);
        Sale sale =
                shop.saleOf(2).limit(2).with("startsAt", MIDNIGHT_IN_SHANGHAI).createAt(instances.get(0));
        Purchase purchase = ann.at(instances.get(1)).prepares(sale);
        Instant expiry = START.plus(Duration.ofMinutes(10));

        setClock(expiry.minusMillis(1));
        Order order = purchase.wins();

        setClock(expiry);
        purchase.newKey().send().isRefused(403, "INVALID_ENTRY");
        assertThat(purchase.wins().id()).isEqualTo(order.id());
    }

    private static List<Purchase> purchasesInBothZones(Sale sale) {
        return instances.stream()
                .map(instance -> Caller.buyer().at(instance).prepares(sale))
                .toList();
    }

    private static void setClock(Instant time) {
        now = time;
    }
}
