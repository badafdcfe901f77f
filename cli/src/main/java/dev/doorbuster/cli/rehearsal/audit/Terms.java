package dev.doorbuster.cli.rehearsal.audit;

/** What was put on sale, and to how many buyers. */
public record Terms(int buyers, int stock, int perBuyerLimit, long price) {

    /** The units that end up sold when everyone without one keeps trying. */
    public int demand() {
        return Math.min(buyers, stock);
    }
}
