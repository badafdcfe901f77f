/** Records shipments from a warehouse's CSV or xlsx file. It is in this service because the file readers are. */
@NullMarked
package dev.doorbuster.inventory.warehouse;

import org.jspecify.annotations.NullMarked;
