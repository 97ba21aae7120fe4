import { workloadPage } from '@/components/hosts/workloads/workload-page';

export default workloadPage('unit');
