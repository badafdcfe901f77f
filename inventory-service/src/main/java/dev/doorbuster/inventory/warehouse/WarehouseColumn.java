package dev.doorbuster.inventory.warehouse;

import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.Layout;
import dev.doorbuster.inventory.importing.Table.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The columns of a warehouse's file, each with the names that warehouses and carriers give it. */
enum WarehouseColumn {
    ORDER_ID(
            "orderId",
            "order id, order, order number, order no, order nr, order num, order ref, order reference,"
                    + " bestellnummer, bestellnr, auftragsnummer, numéro de commande, n° de commande,"
                    + " 订单号, 订单编号, 订单id, 订单, 订单号码, 平台订单号, 商家订单号, 客户订单号, 訂單號, 訂單編號, 訂單號碼"),
    /** These name the order only if no other column does. Our export has "id", but a warehouse may have an id of its own. */
    REFERENCE("orderId", "id, reference, ref, reference number, reference no, customer reference, referenz"),
    CARRIER(
            "carrier",
            "carrier, carrier name, courier, courier name, courier company, shipping carrier, shipping company,"
                    + " shipping provider, tracking company, logistics company, shipped via, ship via,"
                    + " versanddienstleister, paketdienst, transporteur,"
                    + " 快递公司, 快递公司名称, 快递名称, 快递, 物流公司, 物流公司名称, 物流商, 承运商, 承运人, 快遞公司, 承運商"),
    TRACKING_NUMBER(
            "trackingNumber",
            "tracking number, tracking, tracking no, tracking nr, tracking num, tracking code, tracking id,"
                    + " waybill, waybill number, waybill no, awb, awb number, awb no, consignment number, consignment no,"
                    + " parcel number, sendungsnummer, paketnummer, trackingnummer, numéro de suivi, n° de suivi,"
                    + " 快递单号, 物流单号, 运单号, 运单编号, 运单号码, 快递号, 物流编号, 跟踪号, 追踪号, 快遞單號, 物流單號, 運單號, 追蹤號碼"),
    TRACKING_URL(
            "trackingUrl", "tracking url, tracking link, sendungslink, lien de suivi, 物流链接, 快递链接, 查询链接, 跟踪链接, 追蹤連結");

    static final Layout LAYOUT = new Layout(
            "shipments",
            "the order's number (such as \"Order number\" or \"id\") and the tracking number (such as \"Tracking number\")",
            WarehouseColumn::knownColumns);

    private static final ColumnNames<WarehouseColumn> NAMES = new ColumnNames<>(values(), column -> column.names);

    final String field;
    private final String names;

    WarehouseColumn(String field, String names) {
        this.field = field;
        this.names = names;
    }

    /** The indexes of the cells that name each column. */
    static Map<WarehouseColumn, List<Integer>> in(Row row) {
        Map<WarehouseColumn, List<Integer>> indexes = new EnumMap<>(WarehouseColumn.class);
        for (int index = 0; index < row.cells().size(); index++) {
            WarehouseColumn column = NAMES.columnOf(row.cell(index).text());
            if (column != null) {
                indexes.computeIfAbsent(column, any -> new ArrayList<>()).add(index);
            }
        }
        List<Integer> references = indexes.remove(REFERENCE);
        if (references != null) {
            indexes.putIfAbsent(ORDER_ID, references);
        }
        return indexes;
    }

    private static int knownColumns(Row row) {
        Map<WarehouseColumn, List<Integer>> indexes = in(row);
        return indexes.containsKey(ORDER_ID) && indexes.containsKey(TRACKING_NUMBER) ? indexes.size() : 0;
    }
}
