package dev.doorbuster.cli.rehearsal.crowd;

import java.time.Duration;
import java.util.SplittableRandom;

/**
 * How one buyer behaves, drawn from the seed before the sale.
 *
 * @param hesitation the time between seeing that the order can be paid and acting on it
 * @param asksAgain whether it repeats a winning purchase after the rush and after the sale's end
 * @param callbackTwice whether the provider delivers its payment's callback twice at once
 */
record Habits(Click click, Intent intent, Duration hesitation, boolean asksAgain, boolean callbackTwice) {

    enum Click {
        ONCE,
        TWICE_WITH_ONE_KEY,
        TWICE_WITH_TWO_KEYS
    }

    /** What it does with an order won in the rush. A buyer who comes back for a returned unit always pays. */
    enum Intent {
        PAY,
        CANCEL,
        WALK_AWAY,
        PAY_TOO_LATE
    }

    static Habits draw(SplittableRandom random) {
        Click click = click(random.nextInt(100));
        Intent intent = intent(random.nextInt(100));
        return new Habits(
                click,
                // This buyer pays. If the shop wrongly accepts both keys, the audit then finds two paid orders.
                click == Click.TWICE_WITH_TWO_KEYS ? Intent.PAY : intent,
                Duration.ofMillis(random.nextInt(250, 1250)),
                random.nextInt(100) < 10,
                random.nextInt(100) < 10);
    }

    private static Click click(int percentile) {
        if (percentile < 85) {
            return Click.ONCE;
        }
        return percentile < 95 ? Click.TWICE_WITH_ONE_KEY : Click.TWICE_WITH_TWO_KEYS;
    }

    private static Intent intent(int percentile) {
        if (percentile < 80) {
            return Intent.PAY;
        }
        if (percentile < 90) {
            return Intent.CANCEL;
        }
        return percentile < 98 ? Intent.WALK_AWAY : Intent.PAY_TOO_LATE;
    }
}
