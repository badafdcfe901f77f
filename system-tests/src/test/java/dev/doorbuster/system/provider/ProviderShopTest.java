package dev.doorbuster.system.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/**
 * Runs on a production shop in CNY that has the keys of all three providers' stand-ins, and no checkout of its own. The
 * shop is started once for all such suites. They run last, so that it takes nothing from the other tests.
 */
public abstract class ProviderShopTest extends ShopTest {
    /** The shop's setting for each provider. */
    protected static final int CALLS_PER_SECOND = 20;

    protected static final String ALLOWED_ORIGIN = "https://shop.example";

    protected static final StripeStandIn stripe = new StripeStandIn();
    protected static final AlipayStandIn alipay = new AlipayStandIn();
    protected static final WechatPayStandIn wechat = new WechatPayStandIn();

    @BeforeAll
    static void visitTheShop() {
        Map<String, String> settings = new HashMap<>(Map.of(
                "DOORBUSTER_DEMO", "false",
                "DOORBUSTER_CURRENCY", "CNY",
                "DOORBUSTER_ALLOWED_ORIGINS", ALLOWED_ORIGIN));
        for (StandIn provider : providers()) {
            settings.putAll(provider.settings());
            settings.put("DOORBUSTER_" + provider.method() + "_CALLS_PER_SECOND", String.valueOf(CALLS_PER_SECOND));
        }
        TestStack.visitSecondShop(settings);
        providers().forEach(provider -> provider.notices().sendTo(TestStack.gateway()));
    }

    @AfterAll
    static void leaveTheShop() {
        TestStack.leaveSecondShop();
    }

    @AfterEach
    void noRuleIsBroken() {
        List<String> broken = providers().stream()
                .flatMap(provider -> provider.brokenRules().stream().map(rule -> provider + ": " + rule))
                .toList();
        providers().forEach(StandIn::reset);
        assertThat(broken).as("rules that the shop has broken").isEmpty();
    }

    protected static List<StandIn> providers() {
        return List.of(stripe, alipay, wechat);
    }

    /** Runs the steps for all three providers side by side, so that their waits overlap. */
    protected static void atEachProvider(Consumer<StandIn> steps) {
        Crowd.atOnce(providers(), provider -> {
            try {
                steps.accept(provider);
                return provider;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(provider + ": " + e.getMessage(), e);
            }
        });
    }

    protected static Request starting(Order order, StandIn provider) {
        return order.paying().json(Map.of("method", provider.method()));
    }

    /** Waits until the order is stored. The answer has the {@code paymentId} and the {@code payUrl}. */
    protected static Answer starts(Order order, StandIn provider) {
        return starting(order.stored(), provider).send().is(201);
    }

    /** Pays the order, waits until it is paid, and returns the payment's id. */
    protected static String pays(Order order, StandIn provider) {
        Answer payment = starts(order, provider);
        assertThat(provider.pay(payment.text("payUrl")))
                .as("%s takes the money", provider)
                .isTrue();
        order.becomes("PAID");
        return payment.text("paymentId");
    }
}
