package dev.doorbuster.common.jobs;

import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation subscribe to the signals, whose classes are package-private. */
public record SignalSteps(BeanFactory beans) {
    public void subscribe() {
        beans.getBean(SaleSignals.class).subscribeOnce();
    }
}
