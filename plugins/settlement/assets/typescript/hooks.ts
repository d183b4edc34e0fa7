import settings from '../xahau/config.json';
import { createSettlement } from './runtime/xahau';

export default [createSettlement(settings)];
