package dev.doorbuster.seckill.audit;

import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation run the audits, whose classes are package-private. */
public record AuditSteps(BeanFactory beans) {
    public void auditGates() {
        beans.getBean(GateAudit.class).audit();
    }

    public boolean isBalanced(String saleId) {
        return beans.getBean(AuditSale.class).whole(saleId).balanced();
    }
}
