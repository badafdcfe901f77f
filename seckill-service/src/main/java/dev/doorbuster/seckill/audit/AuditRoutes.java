package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.sync.GateSync;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/admin/sales/{id}")
record AuditRoutes(AuditSale audit, SaleTable sales, GateSync gateSync) {
    @GetMapping("/audit")
    Audit audit(@PathVariable String id) {
        return audit.whole(id);
    }

    @PostMapping("/rebuild")
    Audit rebuild(@PathVariable String id) {
        gateSync.rebuild(sales.get(id).id());
        return audit.whole(id);
    }
}
